package contrail.model.threads;

import contrail.model.Recording;
import contrail.model.table.EventTable;
import contrail.model.table.RowGroups;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Each table's rows by thread, built when first asked for. */
public final class RowsByThread {
    private final Map<EventTable, RowGroups> groups = new ConcurrentHashMap<>();

    private RowsByThread() {}

    public static RowGroups of(Recording recording, EventTable table) {
        return recording
                .index(RowsByThread.class, _ -> new RowsByThread())
                .groups
                .computeIfAbsent(
                        table,
                        _ -> new RowGroups(table.size(), recording.threads().size(), table::thread));
    }
}
