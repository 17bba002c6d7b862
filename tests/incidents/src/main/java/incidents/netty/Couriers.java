package incidents.netty;

import incidents.harness.Peers;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Follows the positions of couriers with long polls. */
final class Couriers {
    private final OkHttpClient client = new OkHttpClient();
    private final AtomicInteger positions = new AtomicInteger();

    Couriers() {
        for (int region = 0; region < 5; region++) {
            Thread.ofPlatform().name("region-" + region).start(this::followRegion);
        }
    }

    int countPositions() {
        return positions.get();
    }

    private void followRegion() {
        Request next = new Request.Builder().url(Peers.upstreamUrl(200, 4_000)).build();
        while (true) {
            try (Response response = client.newCall(next).execute()) {
                positions.addAndGet(response.body().bytes().length);
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
