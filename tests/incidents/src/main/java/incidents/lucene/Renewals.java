package incidents.lucene;

import incidents.harness.Fault;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.h2.jdbcx.JdbcConnectionPool;

/** Extends a loan by four weeks. */
final class Renewals {
    private final JdbcConnectionPool pool = JdbcConnectionPool.create(
            "jdbc:h2:tcp://127.0.0.1:" + Integer.getInteger("database.port") + "/mem:billing", "sa", "");

    Renewals() {
        pool.setMaxConnections(6);
    }

    long extendLoan() throws SQLException {
        int loan = Fault.isOn("lucene-renewal") ? 70_310 : 310;
        Connection connection = pool.getConnection();
        connection.setAutoCommit(false);
        try (Statement update = connection.createStatement()) {
            if (update.executeUpdate("UPDATE orders SET total = total + 28 WHERE id = " + loan) == 0) {
                connection.rollback();
                return 0;
            }
        }
        connection.commit();
        connection.close();
        return loan;
    }
}
