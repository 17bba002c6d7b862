package contrail.model.data;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Each table's rows by thread, built when first asked for. */
public final class RowsByThread {
    private static final int ROWS_PER_CHECK = 1 << 16;

    private final Map<EventTable, RowGroups> groups = new ConcurrentHashMap<>();

    private RowsByThread() {}

    public static RowGroups of(Recording recording, EventTable table) {
        return of(recording, table, Cancellation.ofThisThread());
    }

    /** For a pool's thread, which works for the thread that the cancellation belongs to. */
    public static RowGroups of(Recording recording, EventTable table, Cancellation cancellation) {
        RowsByThread index = recording.index(RowsByThread.class, _ -> new RowsByThread());
        return index.groups.computeIfAbsent(
                table, _ -> group(table, recording.threads().size(), cancellation));
    }

    private static RowGroups group(EventTable table, int threads, Cancellation cancellation) {
        return new RowGroups(table.size(), threads, row -> {
            if (row % ROWS_PER_CHECK == 0) {
                cancellation.stopIfCancelled();
            }
            return table.thread(row);
        });
    }
}
