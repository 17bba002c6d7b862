package contrail.model.blocking;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.table.EventTable;
import contrail.model.table.RowGroups;
import contrail.model.threads.RowsByThread;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How long one thread waited for another on monitors of one class. Holder 0 is unknown. */
public record WaitEdge(int waiter, int holder, @Nullable String monitorClass, long blockedNanos, long inferredNanos) {
    /**
     * Largest first. Unlike {@link Blocking}, this costs each wait its number of holders, which is the size that the
     * result can reach.
     */
    public static List<WaitEdge> of(Scope scope) {
        Ownership ownership = Ownership.of(scope.recording());
        EventTable table = ownership.table();
        int threads = scope.recording().threads().size();
        RowGroups byThread = RowsByThread.of(scope.recording(), table);
        List<WaitEdge> edges = new ArrayList<>();
        long[] nanos = new long[threads];
        long[] inferred = new long[threads];
        IntArrayList seen = new IntArrayList();
        for (int waiter = 0; waiter < threads; waiter++) {
            Cancellation.check();
            Map<Optional<String>, IntArrayList> rowsByClass = new LinkedHashMap<>();
            for (int i = 0; scope.threads().includes(waiter) && i < byThread.size(waiter); i++) {
                int row = byThread.row(waiter, i);
                rowsByClass
                        .computeIfAbsent(
                                Optional.ofNullable(ownership.monitorOf(row).className()), _ -> new IntArrayList())
                        .add(row);
            }
            for (Map.Entry<Optional<String>, IntArrayList> entry : rowsByClass.entrySet()) {
                for (int row : entry.getValue()) {
                    ownership
                            .holders(ownership.monitorOf(row).id())
                            .addTimes(
                                    scope.range().clamp(table.start(row)),
                                    scope.range().clamp(table.end(row)),
                                    nanos,
                                    inferred,
                                    seen);
                }
                for (int holder : seen) {
                    edges.add(
                            new WaitEdge(waiter, holder, entry.getKey().orElse(null), nanos[holder], inferred[holder]));
                    nanos[holder] = 0;
                    inferred[holder] = 0;
                }
                seen.clear();
            }
        }
        edges.sort(Comparator.comparingLong(WaitEdge::blockedNanos).reversed());
        return edges;
    }
}
