package incidents.netty;

import incidents.harness.Fault;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Takes postage from a sender's wallet, and pays rebates into the wallets. */
final class Wallets {
    private static final String URL =
            "jdbc:h2:tcp://127.0.0.1:" + Integer.getInteger("database.port") + "/mem:billing;LOCK_TIMEOUT=20000";

    Wallets() {
        Executors.newSingleThreadScheduledExecutor(
                        Thread.ofPlatform().name("rebate-run").factory())
                .scheduleWithFixedDelay(this::grantRebates, 0, 400, TimeUnit.MILLISECONDS);
    }

    int payPostage() throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL, "sa", "")) {
            return book(connection, 800, -2);
        }
    }

    private void grantRebates() {
        int wallets = Fault.isOn("netty-wallet") ? 60 : 1;
        try (Connection connection = DriverManager.getConnection(URL, "sa", "")) {
            connection.setAutoCommit(false);
            for (int done = 1; done <= wallets; done++) {
                book(connection, 799 + done, 5);
                if (done % 5 == 0) {
                    Thread.sleep(250);
                }
            }
            connection.commit();
        } catch (SQLException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int book(Connection connection, int wallet, int amount) throws SQLException {
        try (PreparedStatement update =
                connection.prepareStatement("UPDATE orders SET total = total + ? WHERE id = ?")) {
            update.setInt(1, amount);
            update.setInt(2, wallet);
            return update.executeUpdate();
        }
    }
}
