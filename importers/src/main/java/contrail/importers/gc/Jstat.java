package contrail.importers.gc;

import contrail.importers.meaning.CollectionTable;
import contrail.importers.meaning.LogRecording;
import contrail.model.data.facts.GarbageCollections.Extent;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.table.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The output of {@code jstat -gc} and {@code -gcutil}. It gives running totals, so the collections between two rows are spread evenly, each with their mean length. */
final class Jstat implements GcLogFormat.Reader {
    private static final int MOST_BETWEEN_ROWS = 1000;
    private static final long SECOND = 1_000_000_000;

    private final GcRuns runs;
    private List<String> columns = List.of();
    private Map<String, Double> before = Map.of();
    private long beforeNanos;

    Jstat(GcRuns runs) {
        this.runs = runs;
    }

    static boolean isSign(String line) {
        return line.contains(" YGCT ") && line.contains(" FGCT ");
    }

    @Override
    public boolean line(String line) {
        List<String> cells = List.of(line.strip().split("\\s+", -1));
        if (isSign(line)) {
            columns = cells;
            return true;
        }
        Map<String, Double> row = new HashMap<>();
        for (int i = 0; i < Math.min(columns.size(), cells.size()); i++) {
            if (cells.get(i).matches("\\d{1,12}([.,]\\d+)?")) {
                row.put(columns.get(i), LogRecording.decimal(cells.get(i)));
            }
        }
        if (cells.size() < columns.size() || !row.containsKey("YGC") || !row.containsKey("GCT")) {
            return false;
        }
        add(row);
        return true;
    }

    private void add(Map<String, Double> row) {
        boolean isTimed = row.containsKey("Timestamp");
        long nanos = isTimed ? Math.round(Math.min(1e9, sum(row, "Timestamp")) * SECOND) : beforeNanos + SECOND;
        GcRun run = runs.at(new GcRuns.Time(Column.ABSENT, nanos, true));
        run.recording.notes.add("jstat gives only totals, so the time and the length of each collection are inferred.");
        if (!isTimed) {
            run.startNanos = Column.ABSENT;
            run.recording.notes.add(
                    "Without -t it gives no times. Its rows are set a second apart, and no share of the time is worked out.");
        }
        long used = row.containsKey("OU") ? kibibytes(row, "S0U", "S1U", "EU", "OU") : Column.ABSENT;
        long committed = row.containsKey("OC") ? kibibytes(row, "S0C", "S1C", "EC", "OC") : Column.ABSENT;
        run.recording.memory.add(MemoryReadings.Kind.HEAP_USED, nanos, used);
        run.recording.memory.add(MemoryReadings.Kind.HEAP_COMMITTED, nanos, committed);
        run.recording.memory.add(
                MemoryReadings.Kind.METASPACE, nanos, row.containsKey("MU") ? kibibytes(row, "MU") : Column.ABSENT);
        long young = rise(row, "YGC");
        long all = young + rise(row, "FGC");
        for (long i = 0; i < all && nanos > beforeNanos; i++) {
            boolean isFull = i >= young;
            String total = isFull ? "FGCT" : "YGCT";
            long length = Math.round(
                    Math.max(0, sum(row, total) - sum(before, total)) * SECOND / (isFull ? all - young : young));
            long end = beforeNanos + (nanos - beforeNanos) / all * (i + 1);
            CollectionTable.Entry entry = run.collection(run.nextNumber());
            entry.name = isFull ? "Full GC" : "GC";
            entry.extent = isFull ? Extent.FULL : Extent.YOUNG;
            if (isTimed) {
                run.pause(entry, end, length, entry.name);
            } else {
                entry.covers(end, end);
            }
            if (i == all - 1 && used != Column.ABSENT) {
                entry.sized(Column.ABSENT, kibibytes(row, "S0U", "S1U", "OU"), committed);
            }
        }
        before = row;
        beforeNanos = nanos;
    }

    private long rise(Map<String, Double> row, String column) {
        return before.isEmpty()
                ? 0
                : Math.clamp(Math.round(sum(row, column) - sum(before, column)), 0, MOST_BETWEEN_ROWS);
    }

    private static long kibibytes(Map<String, Double> row, String... names) {
        return Math.round(1024 * sum(row, names));
    }

    private static double sum(Map<String, Double> row, String... names) {
        return Stream.of(names).mapToDouble(name -> row.getOrDefault(name, 0.0)).sum();
    }
}
