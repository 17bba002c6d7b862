package incidents.vertx;

import incidents.harness.Fault;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.h2.jdbcx.JdbcConnectionPool;

/** Sells upgrades from a cabin's quota, which revenue management revises. */
final class Upgrades {
    private static final String URL =
            "jdbc:h2:tcp://127.0.0.1:" + Integer.getInteger("database.port") + "/mem:billing;LOCK_TIMEOUT=20000";

    private final JdbcConnectionPool pool = JdbcConnectionPool.create(URL, "sa", "");

    Upgrades() {
        pool.setMaxConnections(40);
        Executors.newSingleThreadScheduledExecutor(
                        Thread.ofPlatform().name("revenue").factory())
                .scheduleWithFixedDelay(this::reviseQuota, 0, 300, TimeUnit.MILLISECONDS);
    }

    int sellUpgrade() throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            return statement.executeUpdate("UPDATE orders SET total = total - 1 WHERE id = 950");
        }
    }

    private void reviseQuota() {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("SELECT total FROM orders WHERE id = 950 FOR UPDATE");
            int routes = Fault.isOn("vertx-upgrade") ? 12 : 0;
            for (int route = 0; route < routes; route++) {
                statement.execute("SELECT PAUSE(280) FROM orders WHERE id = " + route);
            }
            connection.commit();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
