package contrail.importers.jfr;

import contrail.model.Cancellation;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.EventType;
import contrail.model.table.Field;
import contrail.model.table.Symbols;
import contrail.model.table.TableMerge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The merged tables of a run, by today's type names. */
record RunTables(Map<String, EventTable> byName, Symbols symbols, Settings settings, boolean openJ9, boolean profiler) {
    /** Empties the chunks as it goes, so that only the types being merged are in memory twice. */
    static RunTables merge(List<ChunkData> chunks, RunThreads threads) {
        Map<String, List<TableMerge.Part>> parts = new HashMap<>();
        Settings settings = new Settings();
        boolean profiler = chunks.stream().anyMatch(data -> Run.profiler(data).isPresent());
        for (ChunkData data : chunks) {
            int[] map = threads.map(data.threads());
            data.tables()
                    .forEach((name, tables) -> tables.forEach(table ->
                            parts.computeIfAbsent(name, _ -> new ArrayList<>()).add(new TableMerge.Part(table, map))));
            data.tables().clear();
            settings.addAll(data.settings());
        }
        Cancellation.check();
        Map<String, EventTable> merged = new ConcurrentHashMap<>();
        parts.entrySet().stream().toList().parallelStream().forEach(type -> {
            merged.put(type.getKey(), TableMerge.merge(type.getValue()));
            type.getValue().clear();
        });
        EventTable vm = merged.get("jdk.JVMInformation");
        String vmName = vm == null ? null : vm.text("jvmName", 0);
        return new RunTables(
                new TreeMap<>(merged),
                chunks.getFirst().symbols(),
                settings,
                !profiler && (vmName == null ? chunks.getFirst().chunk().openJ9() : vmName.contains("J9")),
                profiler);
    }

    /** Empty if the run has no such event. */
    EventTable get(String type) {
        EventTable table = byName.get(type);
        return table != null ? table : EventTable.empty(new EventType(type, type, List.of(), List.of()));
    }

    boolean has(String type) {
        return byName.containsKey(type);
    }

    @Nullable
    String firstText(String type, String field) {
        String text = has(type) ? get(type).text(field, 0) : null;
        return text == null || text.isBlank() ? null : text;
    }

    /** {@code Column.ABSENT} if not recorded. */
    long firstNumber(String type, String field) {
        return has(type) ? numbers(get(type), field).get(0) : Column.ABSENT;
    }

    /** A field of whole numbers in any unit, since producers annotate the same field differently. */
    static Column numbers(EventTable table, String field) {
        int index = table.type().indexOf(field);
        return index >= 0 && table.type().fields().get(index).type().absent() == Column.ABSENT
                ? table.column(index)
                : Column.constant(table.size(), Column.ABSENT);
    }

    /** Likewise, a field that holds the bits of doubles. */
    static Column decimals(EventTable table, String field) {
        int index = table.type().indexOf(field);
        return table.column(
                field,
                index >= 0 && table.type().fields().get(index).type() == Field.Type.FRACTION
                        ? Field.Type.FRACTION
                        : Field.Type.DECIMAL);
    }
}
