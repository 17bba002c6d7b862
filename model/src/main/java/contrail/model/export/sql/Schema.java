package contrail.model.export.sql;

import contrail.model.data.Key;
import contrail.model.export.catalog.ColumnType;
import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.util.ArrayList;
import java.util.List;

/** Lists tables and their columns, without reading a row. */
public final class Schema {
    /** A column of a table. */
    public record Entry(String table, String column, ColumnType type, String meaning) {}

    private Schema() {}

    /** Tables of one name are listed once, with the columns that a query would find. */
    public static Listing<Entry> of(List<Table<?>> tables) {
        return of(tables, List.of());
    }

    /** Adds the columns of data sets, which keep no meanings. */
    public static Listing<Entry> of(List<Table<?>> tables, List<StoredTable> stored) {
        List<Table<?>> all = new ArrayList<>(tables);
        stored.forEach(table -> all.add(table.withoutRows()));
        List<Entry> entries = JoinedTable.of(all).stream()
                .flatMap(table -> table.headings().stream()
                        .map(heading -> new Entry(
                                table.name(), heading.name(), heading.type(), meaning(table, heading.name()))))
                .toList();
        return Listing.of("rows", "Columns", entries, entry -> Key.named(entry.table, entry.column))
                .with("table", "Table", ValueType.TEXT, Entry::table)
                .with("column", "Column", ValueType.TEXT, Entry::column)
                .with("type", "Type", ValueType.TEXT, entry -> entry.type.name())
                .with("meaning", "Meaning", ValueType.TEXT, Entry::meaning);
    }

    private static String meaning(JoinedTable table, String name) {
        return table.parts().stream()
                .<TableColumn<?>>flatMap(part -> part.columns().stream())
                .filter(column -> column.name().equalsIgnoreCase(name))
                .map(TableColumn::meaning)
                .findFirst()
                .orElse("");
    }
}
