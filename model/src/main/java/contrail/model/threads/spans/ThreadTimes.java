package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where one thread's time went.
 *
 * @param stateNanos by the ordinal of the state
 */
public record ThreadTimes(int thread, long[] stateNanos) {
    /** Time in one state for one reason, with the threads that spent it. */
    public record Cause(StateCause why, long nanos, List<Integer> threads, Stretch longest) {}

    /** A span of a thread's lane, and how much of it lies in the range. */
    public record Stretch(int thread, int span, long nanos) {}

    public long nanos(ThreadState state) {
        return stateNanos[state.ordinal()];
    }

    /** The threads that were alive in the range, most blocked first, then most running. Thread 0 has the events that name none. */
    public static List<ThreadTimes> of(Scope scope) {
        Lanes lanes = Lanes.of(scope.recording());
        Stream<ThreadTimes> named = scope.threadIds()
                .filter(thread -> lanes.lane(thread).life().touches(scope.range()))
                .mapToObj(thread -> {
                    Cancellation.check();
                    return new ThreadTimes(thread, lanes.lane(thread).stateNanos(scope.range()));
                });
        return Stream.concat(named, unnamed(scope).stream())
                .sorted(Comparator.<ThreadTimes>comparingLong(times -> -times.nanos(ThreadState.BLOCKED))
                        .thenComparingLong(times -> -times.nanos(ThreadState.RUNNING)))
                .toList();
    }

    /** The known time of all the threads by cause, largest first. Linear in the spans in range. */
    public static List<Cause> causes(Scope scope) {
        Lanes lanes = Lanes.of(scope.recording());
        WaitIndex index = WaitIndex.of(scope.recording());
        TimeRange range = scope.range();
        // Waits are summed by site and subject first, so that no object is made for each of them.
        Map<WaitSite, Map<Integer, Tally>> waited = new LinkedHashMap<>();
        Map<StateCause, Tally> totals = new LinkedHashMap<>();
        for (int thread : scope.threadIds().toArray()) {
            Lane lane = lanes.lane(thread);
            Spans spans = lane.spans();
            for (int i = spans.firstEndingAfter(range.startNanos());
                    i < spans.size() && spans.start(i) < range.endNanos();
                    i++) {
                Cancellation.check();
                long nanos = range.overlapNanos(spans.start(i), spans.end(i));
                if (lane.evidence(i) instanceof Evidence.Wait(Waits waits)) {
                    waited.computeIfAbsent(index.spotOf(waits.table(), spans.row(i)), _ -> new HashMap<>())
                            .computeIfAbsent(waits.subject().getInt(spans.row(i)), _ -> new Tally())
                            .add(thread, i, nanos);
                } else {
                    totals.computeIfAbsent(lanes.cause(thread, i), _ -> new Tally())
                            .add(thread, i, nanos);
                }
            }
        }
        waited.forEach((spot, bySubject) -> bySubject.forEach((subject, tally) -> {
            String name = spot.source().table().symbols().text(subject);
            totals.computeIfAbsent(StateCause.Waited.at(spot, name), _ -> new Tally())
                    .addAll(tally);
        }));
        return totals.entrySet().stream()
                .map(total -> total.getValue().toCause(total.getKey()))
                .filter(cause -> cause.nanos() > 0)
                .sorted(Comparator.comparingLong(Cause::nanos).reversed())
                .toList();
    }

    /** The time of the events that name no thread, if there is any. They may overlap, so they have no lane. */
    private static Optional<ThreadTimes> unnamed(Scope scope) {
        if (!scope.threads().isAll()) {
            return Optional.empty();
        }
        long[] nanos = new long[ThreadState.ALL.size()];
        for (Waits waits : scope.facts().waits()) {
            EventTable table = waits.table();
            nanos[waits.kind().state().ordinal()] += unnamedRows(scope, table)
                    .mapToLong(row -> scope.clippedNanos(table, row))
                    .sum();
        }
        for (Samples samples : scope.facts().samples(Samples.Kind.CPU)) {
            nanos[ThreadState.RUNNING.ordinal()] += unnamedRows(scope, samples.table())
                    .filter(row -> scope.range().contains(samples.table().start(row)))
                    .mapToLong(row -> samples.weight().get(row) * samples.periodNanos())
                    .sum();
        }
        return Arrays.stream(nanos).sum() == 0 ? Optional.empty() : Optional.of(new ThreadTimes(0, nanos));
    }

    private static IntStream unnamedRows(Scope scope, EventTable table) {
        RowGroups rows = RowsByThread.of(scope.recording(), table);
        return IntStream.range(0, rows.size(0)).map(index -> rows.row(0, index));
    }

    /** The running sum of the spans that have one cause. */
    private static final class Tally {
        private final IntArrayList threads = new IntArrayList(1);
        private long nanos;
        private Stretch longest = new Stretch(0, 0, 0);

        /** The spans of one thread come together. */
        void add(int thread, int span, long spanNanos) {
            if (spanNanos == 0) {
                return;
            }
            nanos += spanNanos;
            if (threads.isEmpty() || threads.getInt(threads.size() - 1) != thread) {
                threads.add(thread);
            }
            if (spanNanos > longest.nanos()) {
                longest = new Stretch(thread, span, spanNanos);
            }
        }

        void addAll(Tally other) {
            nanos += other.nanos;
            threads.addAll(other.threads);
            if (other.longest.nanos() > longest.nanos()) {
                longest = other.longest;
            }
        }

        Cause toCause(StateCause why) {
            return new Cause(why, nanos, threads.intStream().distinct().boxed().toList(), longest);
        }
    }
}
