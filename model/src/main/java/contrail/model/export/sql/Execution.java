package contrail.model.export.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;

/**
 * Runs a query and makes sure that its rows are all there. Results are streamed, so that a huge one takes no memory, but
 * the driver ends a stream in silence if the query fails after its first rows. The failure then shows in the transaction.
 */
final class Execution {
    private Execution() {}

    static Answer answer(Statement statement, String query, ZoneId zone, int mostRows) throws SQLException {
        statement.execute("BEGIN");
        Answer answer;
        try (ResultSet results = statement.executeQuery(query)) {
            answer = AnswerReader.read(results, zone, mostRows);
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
            return QueryErrors.of(e, query).getMessage();
        }
    }
}
