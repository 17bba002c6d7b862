package contrail.model.sql;

import contrail.model.TextOptions;
import contrail.model.catalog.Table;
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
        try (Database database = new Database(tables, options)) {
            database.createViews();
            database.lock(options.zone());
            return database.run(statement -> Execution.answer(statement, query, options.zone(), mostRows));
        } catch (SQLException e) {
            throw QueryErrors.of(e, query);
        }
    }
}
