package contrail.model.export.sql;

import contrail.model.export.catalog.ColumnType;
import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A table in Parquet files. Each file lies in a folder {@code recording=ID}, and may lack any of the columns.
 *
 * @param files is asked only if a query names the table
 */
public record StoredTable(String name, List<StoredTable.Column> columns, Supplier<List<Path>> files) {
    /** A column that has several types comes once for each, with another name in the files. */
    public record Column(String name, ColumnType type, String stored) {}

    Table<Object> withoutRows() {
        List<TableColumn<Object>> described = columns.stream()
                .map(column -> new TableColumn<>(column.name, column.type, "", _ -> null))
                .toList();
        return new Table<>(name, "", false, described, Stream::empty);
    }
}
