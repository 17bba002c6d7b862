package contrail.model.topics.stacks;

import contrail.model.Cancellation;
import contrail.model.TimeRange;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * When which thread was seen in a method: at the moment of a sample, or for the length of a wait or a call.
 *
 * @param timesByThread the starts and ends of each thread's runs in turn, in order of time and without overlap
 */
public record MethodRuns(String method, Measure measure, Map<Integer, long[]> timesByThread) {

    public boolean isEmpty() {
        return timesByThread.isEmpty();
    }

    /** In order of id. */
    public IntStream threads() {
        return timesByThread.keySet().stream().mapToInt(Integer::intValue);
    }

    /** From the first run to the end of the last. There must be one. */
    public TimeRange range() {
        long start = timesByThread.values().stream()
                .mapToLong(times -> times[0])
                .min()
                .orElseThrow();
        long end = timesByThread.values().stream()
                .mapToLong(times -> times[times.length - 1])
                .max()
                .orElseThrow();
        return new TimeRange(start, end);
    }

    /** The thread's first run that ends at this time or later. */
    public Optional<TimeRange> firstFrom(int thread, long nanos) {
        long[] times = timesByThread.get(thread);
        if (times == null) {
            return Optional.empty();
        }
        int found = Arrays.binarySearch(times, nanos);
        int start = (found < 0 ? -found - 1 : found) / 2 * 2;
        return start < times.length ? Optional.of(new TimeRange(times[start], times[start + 1])) : Optional.empty();
    }

    /** Collects the events that a reader sees, until it is known which of their stacks have the method. */
    static final class Events implements StackReader.Listener {
        private final IntArrayList threads = new IntArrayList();
        private final LongArrayList starts = new LongArrayList();
        private final LongArrayList durations = new LongArrayList();
        private final IntArrayList stacks = new IntArrayList();

        @Override
        public void seen(int thread, long startNanos, long durationNanos, int stack) {
            threads.add(thread);
            starts.add(startNanos);
            durations.add(durationNanos);
            stacks.add(stack);
        }

        void follow(StackRewrite rewrite) {
            for (int event = 0; event < stacks.size(); event++) {
                stacks.set(event, rewrite.rowOf(stacks.getInt(event)));
            }
        }

        MethodRuns within(String method, Measure measure, StackTable table) {
            int[] nearest = table.nearest(method::equals);
            Map<Integer, IntArrayList> eventsByThread = new HashMap<>();
            for (int event = 0; event < stacks.size(); event++) {
                Cancellation.check();
                int stack = stacks.getInt(event);
                boolean hasThread = threads.getInt(event) != 0;
                if (hasThread && stack != StackRewrite.DROPPED && nearest[stack] != StackTable.ROOT) {
                    eventsByThread
                            .computeIfAbsent(threads.getInt(event), _ -> new IntArrayList())
                            .add(event);
                }
            }
            Map<Integer, long[]> times = new TreeMap<>();
            eventsByThread.forEach((thread, events) -> times.put(thread, joined(events)));
            return new MethodRuns(method, measure, times);
        }

        private long[] joined(IntArrayList events) {
            events.sort((first, second) -> Long.compare(starts.getLong(first), starts.getLong(second)));
            LongArrayList times = new LongArrayList();
            for (int event : events.toIntArray()) {
                long start = starts.getLong(event);
                long end = start + durations.getLong(event);
                if (!times.isEmpty() && start <= times.topLong()) {
                    times.push(Math.max(end, times.popLong()));
                } else {
                    times.push(start);
                    times.push(end);
                }
            }
            return times.toLongArray();
        }
    }
}
