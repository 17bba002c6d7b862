package contrail.model.export.fleet;

import contrail.model.data.Problem;
import contrail.model.export.sql.StoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Lists what data sets hold, without opening a Parquet file. */
public final class DataSetReader {
    private DataSetReader() {}

    /** The tables of each data set. A recording that is in several counts once. Damaged files are left out, and told to the listener. */
    public static List<StoredTable> tables(List<Path> folders, Consumer<Problem> problems) throws IOException {
        Set<Path> told = ConcurrentHashMap.newKeySet();
        Consumer<Path> damaged = file -> {
            if (told.add(file)) {
                problems.accept(new Problem(
                        file.toString(),
                        "It is damaged, so what it stands for is left out. Convert its recording again."));
            }
        };
        Map<DataSet, List<Receipt>> receipts = new LinkedHashMap<>();
        Set<String> passedOver = new HashSet<>();
        for (Path folder : folders) {
            DataSet dataSet = new DataSet(folder.toRealPath());
            dataSet.checkVersion();
            List<Receipt> found = dataSet.receipts(damaged);
            if (found.isEmpty() && folders.size() == 1) {
                throw new IOException(folder + " holds no converted recording yet.");
            }
            found.forEach(receipt -> passedOver.addAll(receipt.replaces()));
            receipts.put(dataSet, found);
        }
        List<StoredTable> tables = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Map.Entry<DataSet, List<Receipt>> entry : receipts.entrySet()) {
            List<Receipt> current = entry.getValue().stream()
                    .filter(receipt -> !passedOver.contains(receipt.content()))
                    .toList();
            tables.addAll(tablesOf(entry.getKey(), recordingsByTable(entry.getKey(), current, seen), damaged));
        }
        return tables;
    }

    /** A recording whose folder in "recordings" was deleted is gone. */
    private static Map<String, List<String>> recordingsByTable(
            DataSet dataSet, List<Receipt> receipts, Set<String> seen) {
        Map<String, List<String>> byTable = new HashMap<>();
        for (Receipt receipt : receipts) {
            receipt.tablesByRecording().forEach((recording, tables) -> {
                if (Files.exists(dataSet.partition(DataSet.RECORDINGS, recording)) && seen.add(recording)) {
                    tables.forEach(table -> byTable.computeIfAbsent(table, _ -> new ArrayList<>())
                            .add(recording));
                }
            });
        }
        return byTable;
    }

    private static List<StoredTable> tablesOf(
            DataSet dataSet, Map<String, List<String>> recordingsByTable, Consumer<Path> damaged) throws IOException {
        List<StoredTable> tables = new ArrayList<>();
        for (List<StoredSchema.Entry> entries : new StoredSchema(dataSet).tables()) {
            String name = entries.getFirst().table();
            List<StoredTable.Column> columns = entries.stream()
                    .map(entry -> new StoredTable.Column(entry.column(), entry.type(), entry.stored()))
                    .toList();
            List<String> recordings = recordingsByTable.getOrDefault(name, List.of());
            tables.add(new StoredTable(name, columns, () -> wholeFiles(dataSet, name, recordings, damaged)));
        }
        return tables;
    }

    private static List<Path> wholeFiles(
            DataSet dataSet, String table, List<String> recordings, Consumer<Path> damaged) {
        List<Path> files = new ArrayList<>();
        for (String recording : recordings.stream().sorted().toList()) {
            Path file = dataSet.partition(table, recording).resolve(DataSet.FILE_NAME);
            if (DataSet.isWhole(file)) {
                files.add(file);
            } else {
                damaged.accept(file);
            }
        }
        return files;
    }
}
