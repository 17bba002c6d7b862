package incidents.vertx;

import incidents.harness.Fault;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import org.apache.commons.dbcp2.BasicDataSource;

/** Refunds and vouchers, which share a pool of connections. */
final class Refunds {
    private final BasicDataSource pool = new BasicDataSource();

    Refunds() {
        pool.setUrl("jdbc:h2:tcp://127.0.0.1:" + Integer.getInteger("database.port") + "/mem:billing");
        pool.setUsername("sa");
        pool.setPassword("");
        pool.setMaxTotal(8);
        pool.setMaxWait(Duration.ofSeconds(2));
    }

    int refundTicket() throws SQLException {
        String ticket = Fault.isOn("vertx-refund") ? "LH-417" : "417";
        Connection connection = pool.getConnection();
        int amount = amountPaid(connection, Integer.parseInt(ticket));
        connection.close();
        return amount;
    }

    int voucherValue() throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return amountPaid(connection, 12);
        }
    }

    private static int amountPaid(Connection connection, int id) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT total FROM orders WHERE id = ?")) {
            statement.setInt(1, id);
            try (ResultSet rows = statement.executeQuery()) {
                rows.next();
                return rows.getInt(1);
            }
        }
    }
}
