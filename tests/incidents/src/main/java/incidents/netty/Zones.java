package incidents.netty;

import incidents.harness.Fault;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Adds up the surcharges of the zones that a parcel crosses. */
final class Zones {
    private static final String URL = "jdbc:h2:tcp://127.0.0.1:" + Integer.getInteger("database.port") + "/mem:billing";

    int priceZones() {
        List<CompletableFuture<Integer>> surcharges = IntStream.range(0, 3)
                .mapToObj(zone -> CompletableFuture.supplyAsync(() -> loadSurcharge(zone)))
                .toList();
        return surcharges.stream().mapToInt(CompletableFuture::join).sum();
    }

    private static int loadSurcharge(int zone) {
        int millis = Fault.isOn("netty-zone") ? 250 : 1;
        try (Connection connection = DriverManager.getConnection(URL, "sa", "");
                Statement query = connection.createStatement()) {
            return query.execute("SELECT PAUSE(" + millis + ") FROM orders WHERE id = " + zone) ? zone : 0;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
