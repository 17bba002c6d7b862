package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.Peers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** The calls to the HTTP services behind the gateway. Each returns the status of the answer. */
final class Backends {
    static final int OK = 200;
    private static final int UNAVAILABLE = 503;

    private final OkHttpClient client = new OkHttpClient.Builder()
            .connectionPool(new ConnectionPool(20, 5, TimeUnit.MINUTES))
            .readTimeout(Duration.ofMinutes(2))
            .build();

    int loadProfile() {
        return call(OK, 3 + Fault.delay("netty-caffeine-load", 2800));
    }

    int priceQuote() {
        return call(OK, 3 + Fault.delay("netty-future-join", 800));
    }

    int publishEvent() {
        return call(OK, 2 + Fault.delay("netty-full-queue", 600));
    }

    int scoreFraud() {
        return call(OK, 3 + Fault.delay("netty-bulkhead", 1100));
    }

    int countStock() {
        return call(Fault.isOn("netty-retry-sleep") ? UNAVAILABLE : OK, 2);
    }

    int verifyToken() {
        return call(OK, 700);
    }

    int nextTicketNumber() {
        return call(OK, 1 + Fault.delay("netty-lock-throughout", 300) + Fault.delay("netty-hang-at-dump", 60_000));
    }

    /** A long poll: the service answers when it has news, about every two seconds. */
    int pollConfiguration() {
        return call(OK, 2000);
    }

    private int call(int status, int delayMillis) {
        Request request = new Request.Builder()
                .url(Peers.upstreamUrl(status, delayMillis))
                .build();
        try (Response response = client.newCall(request).execute()) {
            response.body().bytes();
            return response.code();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
