package contrail.model.topics.cpu;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.waits.BlockingCall;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Turns samples into slices of thread time, for {@link StepSearch}. */
final class WorkSamples {
    private static final int MOST_SLICES = 40_000;
    private static final long TURN_WINDOW_NANOS = 2_000_000_000L;

    /** A stack, with the methods that may answer for it. */
    record Place(List<Frame> stack, List<Method> code) {}

    /** The thread time that one sample stands for. */
    record Slice(long time, long nanos, int thread, Place place) {}

    private WorkSamples() {}

    static List<Slice> computing(Scope scope) {
        return scope.cached(WorkSamples.class, WorkSamples::cpuSlices);
    }

    private static List<Slice> cpuSlices(Scope scope) {
        List<Slice> slices = new ArrayList<>();
        for (Samples samples : scope.facts().samples(Samples.Kind.CPU)) {
            long period = samples.sampleNanos();
            slices.addAll(slices(
                    scope, samples.table(), row -> period * samples.weight().get(row)));
        }
        return slices;
    }

    /** The time in socket calls that no recorded or inferred wait covers, so each of them was short. */
    static List<Slice> roundTrips(Scope scope) {
        List<Slice> slices = new ArrayList<>();
        if (!scope.facts().coverage(Topic.IO_TRANSFERS).recorded()) {
            return slices;
        }
        for (Samples samples : scope.facts().samples(Samples.Kind.NATIVE)) {
            EventTable table = samples.table();
            Map<Long, Long> turns = turnsByWindow(table);
            Map<Integer, Boolean> transfers = new HashMap<>();
            slices.addAll(slices(scope, table, row -> {
                boolean isShortCall = transfers.computeIfAbsent(
                                table.stack(row),
                                stack -> isTransfer(
                                        scope.recording(), table.symbols().frames(stack)))
                        && !isInAWait(scope.recording(), table.thread(row), table.start(row));
                return isShortCall
                        ? TURN_WINDOW_NANOS / turns.getOrDefault(table.start(row) / TURN_WINDOW_NANOS, 1L)
                        : 0;
            }));
        }
        return slices;
    }

    /** The sampler takes the threads in native code in turn. The thread that it finds most often is there on every turn. */
    private static Map<Long, Long> turnsByWindow(EventTable table) {
        Map<Long, Long> turns = new HashMap<>();
        Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
        for (int row = 0; row < table.size(); row++) {
            long window = table.start(row) / TURN_WINDOW_NANOS;
            if (!turns.containsKey(window)) {
                counts.clear();
            }
            turns.merge(window, counts.addTo(table.thread(row), 1) + 1, Math::max);
        }
        // The first window and the last are cut short, so their neighbours stand in.
        Map<Long, Long> filled = new HashMap<>();
        turns.forEach((window, count) -> filled.put(
                window,
                turns.containsKey(window - 1) && turns.containsKey(window + 1)
                        ? count
                        : Math.max(
                                count,
                                Math.max(turns.getOrDefault(window - 1, 0L), turns.getOrDefault(window + 1, 0L)))));
        return filled;
    }

    private static boolean isTransfer(Recording recording, List<Frame> stack) {
        BlockingCall call = BlockingCall.in(stack);
        CodeOwners owners = CodeOwners.of(recording);
        return (call == BlockingCall.SOCKET_READ || call == BlockingCall.SOCKET_WRITE)
                && !owners.has(KnownFrames.IDLE, stack)
                && (owners.has(KnownFrames.QUERY, stack) || !owners.own(stack).isEmpty());
    }

    private static boolean isInAWait(Recording recording, int thread, long time) {
        long[] nanos = Lanes.of(recording).lane(thread).stateNanos(new TimeRange(time, time + 1));
        return nanos[ThreadState.IO.ordinal()] > 0;
    }

    /** Of very many samples, every so-manyth stands for those between. */
    private static List<Slice> slices(Scope scope, EventTable table, IntToLongFunction nanosOfRow) {
        CodeOwners owners = CodeOwners.of(scope.recording());
        IntArrayList rows = new IntArrayList();
        scope.forEachRow(table, rows::add);
        int stride = 1 + rows.size() / MOST_SLICES;
        Map<Integer, Place> places = new HashMap<>();
        List<Slice> slices = new ArrayList<>();
        for (int i = 0; i < rows.size(); i += stride) {
            Cancellation.check();
            int row = rows.getInt(i);
            long nanos = nanosOfRow.applyAsLong(row) * stride;
            if (nanos > 0) {
                Place place = places.computeIfAbsent(table.stack(row), id -> {
                    List<Frame> stack = table.symbols().frames(id);
                    return new Place(stack, SampledWork.codeOf(stack, owners));
                });
                slices.add(new Slice(table.start(row), nanos, table.thread(row), place));
            }
        }
        return slices;
    }
}
