package contrail.model.export.fleet;

import static java.util.Objects.requireNonNull;

import contrail.model.export.catalog.ColumnType;
import contrail.model.export.catalog.SafeNames;
import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The tables and columns of a data set. Spark merges files only if a column has one type in all of them, so the first
 * recording that has a column settles its type, and values of another type go to a column beside it.
 *
 * <p>The schema is a series of numbered additions. Only one writer can take a number, so all agree without a lock.
 */
final class StoredSchema {
    /** @param stored its name in the files */
    record Entry(String table, String column, ColumnType type, String stored) {
        private static final Pattern COLUMN = Pattern.compile("[\\p{L}\\p{N}\\p{M}_]+");

        Entry {
            requireNonNull(type);
            if (!SafeNames.isTable(table)
                    || !COLUMN.matcher(column).matches()
                    || !COLUMN.matcher(stored).matches()) {
                throw new IllegalArgumentException("Not a safe name");
            }
        }
    }

    private static final String FILE_NAME = "columns.json";

    private final DataSet dataSet;
    private final Map<String, List<Entry>> byTable = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private int additions;

    StoredSchema(DataSet dataSet) throws IOException {
        this.dataSet = dataSet;
        catchUp();
    }

    /** The columns of each table. */
    Collection<List<Entry>> tables() {
        return byTable.values();
    }

    /** Makes sure that every column of the tables has its entry. */
    void admit(List<Table<?>> tables, WorkFolder work) throws IOException {
        for (List<Entry> missing = missing(tables); !missing.isEmpty(); missing = missing(tables)) {
            Path addition = Files.createDirectory(work.newPath());
            Folders.force(Files.write(addition.resolve(FILE_NAME), DataSet.json(missing)));
            Folders.moveIfAbsent(addition, nextAddition());
            catchUp();
        }
    }

    boolean knows(String table) {
        return byTable.containsKey(table);
    }

    /** The table's name as it was first spelled. */
    String folderOf(Table<?> table) {
        List<Entry> known = entriesOf(table);
        return known.isEmpty() ? table.name() : known.getFirst().table();
    }

    /** For each column of an admitted table, its name in the files. The recording is left out: the folder names it. */
    Map<String, String> storedNames(Table<?> table) {
        Map<String, String> names = new LinkedHashMap<>();
        for (TableColumn<?> column : table.columns()) {
            if (!column.name().equals(Table.RECORDING)) {
                names.put(column.name(), find(table, column).orElseThrow().stored());
            }
        }
        return names;
    }

    private List<Entry> missing(List<Table<?>> tables) {
        List<Entry> missing = new ArrayList<>();
        for (Table<?> table : tables) {
            Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            entriesOf(table).forEach(entry -> taken.add(entry.stored()));
            for (TableColumn<?> column : table.columns()) {
                if (find(table, column).isEmpty()) {
                    String stored = column.name();
                    while (!taken.add(stored)) {
                        stored += "_as_" + column.type().name().toLowerCase(Locale.ROOT);
                    }
                    missing.add(new Entry(folderOf(table), column.name(), column.type(), stored));
                }
            }
        }
        return missing;
    }

    private Optional<Entry> find(Table<?> table, TableColumn<?> column) {
        return entriesOf(table).stream()
                .filter(entry -> entry.type() == column.type() && entry.column().equalsIgnoreCase(column.name()))
                .findFirst();
    }

    private List<Entry> entriesOf(Table<?> table) {
        return byTable.getOrDefault(table.name(), List.of());
    }

    private void catchUp() throws IOException {
        while (Files.exists(nextAddition())) {
            for (Entry entry : DataSet.read(nextAddition().resolve(FILE_NAME), Entry[].class)
                    .orElse(new Entry[0])) {
                byTable.computeIfAbsent(entry.table(), _ -> new ArrayList<>()).add(entry);
            }
            additions++;
        }
    }

    private Path nextAddition() {
        return dataSet.own("schema").resolve(Integer.toString(additions + 1));
    }
}
