package contrail.model.export.sql;

import contrail.model.TextOptions;
import contrail.model.export.catalog.Table;
import java.sql.SQLException;
import java.util.List;

/** Answers queries. Each gets a database of its own, which reads only the tables and columns that the query uses. */
public final class Sql {
    private Sql() {}

    /**
     * Runs a query. Cancelled by interrupting the calling thread.
     *
     * @param tables from {@code Catalog}; those of one name are read as one table
     */
    public static Answer ask(String query, List<Table<?>> tables, TextOptions options, int mostRows)
            throws QueryException {
        return ask(query, tables, List.of(), options, mostRows);
    }

    /** Runs a query on loaded tables and Parquet files together. It can read no other file, and write none. */
    public static Answer ask(
            String query, List<Table<?>> tables, List<StoredTable> stored, TextOptions options, int mostRows)
            throws QueryException {
        try (Database database = new Database(tables, options)) {
            if (!stored.isEmpty() && database.mayWrite(query)) {
                throw new QueryException("A data set can only be read. Give a SELECT statement.", -1);
            }
            database.createViews(stored, query);
            database.lock(options.zone());
            return database.run(statement -> Execution.answer(statement, query, options.zone(), mostRows));
        } catch (SQLException e) {
            throw QueryErrors.of(e, query);
        }
    }
}
