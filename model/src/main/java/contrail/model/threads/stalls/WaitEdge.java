package contrail.model.threads.stalls;

import static java.util.Objects.requireNonNullElseGet;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.Parallel;
import contrail.model.data.RowsByThread;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How long one thread waited for another on monitors of one class. Holder 0 is unknown. */
public record WaitEdge(int waiter, int holder, @Nullable String monitorClass, long blockedNanos, long inferredNanos) {
    /** The edges of this many waiters are worked out in parallel, and are in memory together. */
    private static final int WAITERS_AT_ONCE = 32;

    /**
     * Gives each edge, waiter by waiter. Unlike {@link Blocking}, this costs each wait its number of holders, which is the size that the
     * result can reach.
     */
    public static void forEach(Scope scope, Consumer<WaitEdge> visitor) {
        Recording recording = scope.recording();
        RowGroups byThread = RowsByThread.of(recording, Ownership.of(recording).table());
        Stream<List<Integer>> batches = IntStream.range(0, recording.threads().size())
                .filter(thread -> scope.threads().includes(thread) && byThread.size(thread) > 0)
                .boxed()
                .gather(Gatherers.windowFixed(WAITERS_AT_ONCE));
        Queue<Sums> unused = new ConcurrentLinkedQueue<>();
        batches.forEach(waiters -> {
            Cancellation.check();
            List<List<WaitEdge>> edges = Parallel.map(waiters, waiter -> {
                Sums sums = requireNonNullElseGet(unused.poll(), () -> new Sums(scope));
                List<WaitEdge> found = sums.edgesOf(waiter);
                unused.add(sums);
                return found;
            });
            edges.forEach(ofWaiter -> ofWaiter.forEach(visitor));
        });
    }

    /** Adds up one waiter's time by holder. Its arrays are as long as there are threads, so it serves many waiters in turn. */
    private static final class Sums {
        private final Recording recording;
        private final TimeRange range;
        private final long[] nanos;
        private final long[] inferred;
        private final IntArrayList holders = new IntArrayList();

        Sums(Scope scope) {
            recording = scope.recording();
            range = scope.recordedRange();
            nanos = new long[recording.threads().size()];
            inferred = new long[nanos.length];
        }

        List<WaitEdge> edgesOf(int waiter) {
            Ownership ownership = Ownership.of(recording);
            EventTable table = ownership.table();
            List<WaitEdge> edges = new ArrayList<>();
            rowsByClass(recording, waiter).forEach((className, rows) -> {
                for (int row : rows) {
                    long from = range.clamp(table.start(row));
                    long to = range.clamp(table.end(row));
                    ownership.holders(ownership.monitorOf(row).id()).addTimes(from, to, nanos, inferred, holders);
                }

                for (int holder : holders) {
                    edges.add(new WaitEdge(waiter, holder, className.orElse(null), nanos[holder], inferred[holder]));
                    nanos[holder] = 0;
                    inferred[holder] = 0;
                }

                holders.clear();
            });
            return edges;
        }
    }

    private static Map<Optional<String>, IntArrayList> rowsByClass(Recording recording, int waiter) {
        Ownership ownership = Ownership.of(recording);
        RowGroups byThread = RowsByThread.of(recording, ownership.table());
        Map<Optional<String>, IntArrayList> rows = new LinkedHashMap<>();
        for (int i = 0; i < byThread.size(waiter); i++) {
            int row = byThread.row(waiter, i);
            rows.computeIfAbsent(Optional.ofNullable(ownership.monitorOf(row).className()), _ -> new IntArrayList())
                    .add(row);
        }
        return rows;
    }
}
