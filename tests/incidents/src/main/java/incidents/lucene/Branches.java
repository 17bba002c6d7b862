package incidents.lucene;

import incidents.harness.Peers;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.atomic.AtomicLong;

/** Follows the branch libraries, each of which answers when it has news or after some five seconds. */
final class Branches {
    private final HttpClient client = HttpClient.newHttpClient();
    private final AtomicLong updates = new AtomicLong();

    Branches() {
        for (int branch = 0; branch < 6; branch++) {
            Thread.ofPlatform().name("branch-" + branch).start(this::followBranch);
        }
    }

    long countUpdates() {
        return updates.get();
    }

    private void followBranch() {
        HttpRequest news =
                HttpRequest.newBuilder(URI.create(Peers.upstreamUrl(200, 5000))).build();
        try {
            while (true) {
                client.send(news, HttpResponse.BodyHandlers.discarding());
                updates.incrementAndGet();
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
