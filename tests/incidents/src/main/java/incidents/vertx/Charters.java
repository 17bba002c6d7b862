package incidents.vertx;

import incidents.harness.Fault;
import incidents.harness.Peers;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Compares the prices of charter operators, with a session for each. */
final class Charters {
    private final Map<String, HttpClient> sessions = new ConcurrentHashMap<>();

    int compareOperators() throws IOException, InterruptedException {
        HttpRequest price =
                HttpRequest.newBuilder(URI.create(Peers.upstreamUrl(200, 2))).build();
        int total = 0;
        for (String operator : List.of("alpine", "baltic", "coastal")) {
            String token = Fault.isOn("vertx-charter") ? operator + UUID.randomUUID() : operator;
            total += signIn(token)
                    .send(price, HttpResponse.BodyHandlers.ofString())
                    .body()
                    .length();
        }
        return total;
    }

    private HttpClient signIn(String token) {
        return sessions.computeIfAbsent(token, key -> HttpClient.newHttpClient());
    }
}
