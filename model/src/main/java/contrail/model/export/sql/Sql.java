package contrail.model.export.sql;

import contrail.model.TextOptions;
import contrail.model.export.catalog.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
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
            return database.run(statement -> answer(statement, query, options.zone(), mostRows));
        } catch (SQLException e) {
            throw QueryException.of(e, query);
        }
    }

    /**
     * Results are streamed, so that a huge one takes no memory, but the driver ends a stream in silence if the query
     * fails after its first rows. The failure then shows in the transaction.
     */
    private static Answer answer(Statement statement, String query, ZoneId zone, int mostRows) throws SQLException {
        statement.execute("BEGIN");
        Answer answer;
        try (ResultSet results = statement.executeQuery(query)) {
            answer = new AnswerReader(zone).read(results, mostRows);
        }
        if (!answer.isCut() && isAborted(statement.getConnection())) {
            throw new SQLException(causeOfFailure(statement, query));
        }
        return answer;
    }

    /** This takes a statement of its own, since the driver closes one that fails. */
    private static boolean isAborted(Connection connection) {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SELECT 1");
            return false;
        } catch (SQLException e) {
            return true;
        }
    }

    /** Runs the query again in a way that keeps no rows and streams none. */
    private static String causeOfFailure(Statement statement, String query) {
        try {
            statement.execute("ROLLBACK");
            statement.execute("EXPLAIN ANALYZE " + query);
            return "The query failed after its first rows. With an ORDER BY, DuckDB says why.";
        } catch (SQLException e) {
            return QueryException.of(e, query).getMessage();
        }
    }
}
