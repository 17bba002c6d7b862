package incidents.vertx;

import incidents.harness.Fault;
import incidents.harness.Peers;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;

/** Confirms a departure slot with the tower. */
final class Slots {
    private static final int ATTEMPTS = 120;

    int confirmSlot() throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return askTower();
            } catch (SocketTimeoutException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private static int askTower() throws IOException {
        URI tower = URI.create(Peers.upstreamUrl(200, Fault.isOn("vertx-slot") ? 60 : 1));
        HttpURLConnection connection = (HttpURLConnection) tower.toURL().openConnection();
        connection.setReadTimeout(15);
        try (InputStream body = connection.getInputStream()) {
            return body.readAllBytes().length;
        }
    }
}
