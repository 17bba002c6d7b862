package incidents.vertx;

import incidents.harness.Fault;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Adds up a crew's hours of duty. */
final class Rosters {
    private static final String URL = "jdbc:h2:tcp://127.0.0.1:" + Integer.getInteger("database.port") + "/mem:billing";

    int sumDutyHours() throws SQLException {
        int shifts = Fault.isOn("vertx-roster") ? 6_000 : 4;
        int hours = 0;
        try (Connection connection = DriverManager.getConnection(URL, "sa", "")) {
            for (int shift = 0; shift < shifts; shift++) {
                hours += hoursOfShift(connection, shift % 1000);
            }
        }
        return hours;
    }

    private int hoursOfShift(Connection connection, int shift) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT total FROM orders WHERE id = ?")) {
            query.setInt(1, shift);
            ResultSet rows = query.executeQuery();
            return rows.next() ? rows.getInt(1) : 0;
        }
    }
}
