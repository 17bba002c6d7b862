package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.RowsByThread;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How long one thread waited for another on monitors of one class. Holder 0 is unknown. */
public record WaitEdge(int waiter, int holder, @Nullable String monitorClass, long blockedNanos, long inferredNanos) {
    /**
     * Gives each edge, waiter by waiter. Unlike {@link Blocking}, this costs each wait its number of holders, which is the size that the
     * result can reach.
     */
    public static void forEach(Scope scope, Consumer<WaitEdge> visitor) {
        Ownership ownership = Ownership.of(scope.recording());
        EventTable table = ownership.table();
        int threads = scope.recording().threads().size();

        long[] nanos = new long[threads];
        long[] inferred = new long[threads];
        IntArrayList holders = new IntArrayList();
        for (int waiter :
                IntStream.range(0, threads).filter(scope.threads()::includes).toArray()) {
            Cancellation.check();
            rowsByClass(scope.recording(), waiter).forEach((className, rows) -> {
                for (int row : rows) {
                    long from = scope.recordedRange().clamp(table.start(row));
                    long to = scope.recordedRange().clamp(table.end(row));
                    ownership.holders(ownership.monitorOf(row).id()).addTimes(from, to, nanos, inferred, holders);
                }
                for (int holder : holders) {
                    visitor.accept(
                            new WaitEdge(waiter, holder, className.orElse(null), nanos[holder], inferred[holder]));
                    nanos[holder] = 0;
                    inferred[holder] = 0;
                }
                holders.clear();
            });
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
