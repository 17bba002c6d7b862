package contrail.model.export.sql;

import contrail.model.TextOptions;
import contrail.model.export.catalog.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the tables of one recording as Parquet files, with secrets masked as in a query. */
public final class ParquetWriter implements AutoCloseable {
    private final Database database;

    /** The tables have distinct names. */
    public ParquetWriter(List<Table<?>> tables, TextOptions options) throws IOException {
        try {
            database = new Database(tables, options);
            // DuckDB limits the bytes that it holds back only if it may reorder rows. With one thread it never does.
            database.run(statement -> statement.execute("SET threads = 1; SET preserve_insertion_order = false"));
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /**
     * Writes the table at a place in the list.
     *
     * @param columns those to write, each with its name in the file
     */
    public void write(int table, Map<String, String> columns, Path file) throws IOException {
        String selected = columns.entrySet().stream()
                .map(column -> Quoted.name(column.getKey()) + " AS " + Quoted.name(column.getValue()))
                .collect(Collectors.joining(", "));
        String copy = "COPY (SELECT " + selected + " FROM " + CatalogFunction.NAME + "(" + table + ")) TO "
                + Quoted.text(file.toAbsolutePath().toString())
                + " (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE_BYTES '32MB')";
        try {
            database.run(statement -> statement.execute(copy));
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            database.close();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
