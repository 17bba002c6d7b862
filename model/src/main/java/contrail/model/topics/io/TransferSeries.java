package contrail.model.topics.io;

import contrail.model.Cancellation;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Bisection;
import contrail.model.data.table.EventRef;
import java.util.function.IntPredicate;

/**
 * The transfers of one kind to one endpoint, in order of start. They may overlap. Both {@link #start} and {@link #reach}
 * rise with the index, so a chart can search for the next transfer that shows instead of visiting each.
 */
public final class TransferSeries {
    private final Waits waits;
    private final int[] rows;
    /** For each index, the row that ends last among the transfers up to it. */
    private final int[] furthestRows;

    TransferSeries(Waits waits, int[] rows) {
        this.waits = waits;
        this.rows = rows;
        furthestRows = new int[rows.length];
        int furthestRow = 0;
        long furthestEnd = Long.MIN_VALUE;
        for (int i = 0; i < rows.length; i++) {
            Cancellation.check();
            long end = waits.table().end(rows[i]);
            if (end > furthestEnd) {
                furthestEnd = end;
                furthestRow = rows[i];
            }
            furthestRows[i] = furthestRow;
        }
    }

    public Waits waits() {
        return waits;
    }

    public int size() {
        return rows.length;
    }

    public EventRef event(int index) {
        return new EventRef(waits.table(), rows[index]);
    }

    public long start(int index) {
        return waits.table().start(rows[index]);
    }

    /** The latest end of the transfers up to and including this one. */
    public long reach(int index) {
        return waits.table().end(furthestRows[index]);
    }

    /** The first index that passes, or the size if none does. Once the test holds, it must hold for all later indexes. */
    public int firstWhere(IntPredicate test) {
        return Bisection.firstWhere(rows.length, test);
    }
}
