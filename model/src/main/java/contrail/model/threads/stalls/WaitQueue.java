package contrail.model.threads.stalls;

import contrail.model.Scope;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowOrder;
import java.util.Arrays;

/** How many of a scope's threads waited for one monitor, over time. */
final class WaitQueue {
    /** Is told of each stretch in which the same number of threads, at least one, waited. */
    interface Visitor {
        void waiting(int threads, long fromNanos, long toNanos);
    }

    private final int[] rows;
    private final long[] starts;
    private final long[] ends;

    WaitQueue(Scope scope, int monitor) {
        Ownership ownership = Ownership.of(scope.recording());
        EventTable table = ownership.table();
        rows = ownership
                .rows(monitor)
                .filter(row -> scope.range().touches(table.start(row), table.end(row))
                        && scope.threads().includes(table.thread(row)))
                .toArray();
        starts = new long[rows.length];
        ends = new long[rows.length];
        Arrays.setAll(starts, i -> scope.recordedRange().clamp(table.start(rows[i])));
        Arrays.setAll(ends, i -> scope.recordedRange().clamp(table.end(rows[i])));
    }

    int size() {
        return rows.length;
    }

    int row(int index) {
        return rows[index];
    }

    long start(int index) {
        return starts[index];
    }

    long end(int index) {
        return ends[index];
    }

    void sweep(Visitor visitor) {
        int[] byEnd = RowOrder.ascending(ends);
        long at = 0;
        for (int started = 0, ended = 0; ended < ends.length; ) {
            boolean arrival = started < starts.length && starts[started] <= ends[byEnd[ended]];
            long next = arrival ? starts[started] : ends[byEnd[ended]];
            if (started > ended && next > at) {
                visitor.waiting(started - ended, at, next);
            }
            at = next;
            started += arrival ? 1 : 0;
            ended += arrival ? 0 : 1;
        }
    }
}
