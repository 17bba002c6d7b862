package incidents.vertx;

import incidents.harness.Fault;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.h2.jdbcx.JdbcConnectionPool;

/** The queries. */
final class Bookings {
    private final JdbcConnectionPool pool;

    Bookings() {
        String url = "jdbc:h2:tcp://127.0.0.1:" + Integer.getInteger("database.port") + "/mem:billing";
        pool = JdbcConnectionPool.create(url, "sa", "");
        pool.setMaxConnections(20);
    }

    int findFlight() throws SQLException {
        return query(1);
    }

    int travelHistory() throws SQLException {
        return query(3);
    }

    int countMiles() throws SQLException {
        return query(2 + Fault.delay("vertx-event-loop", 600));
    }

    int allocateSeat() throws SQLException {
        return query(2 + Fault.delay("vertx-event-bus", 400));
    }

    private int query(int delayMillis) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement("SELECT PAUSE(?)")) {
            statement.setInt(1, delayMillis);
            try (ResultSet rows = statement.executeQuery()) {
                rows.next();
                return rows.getInt(1);
            }
        }
    }
}
