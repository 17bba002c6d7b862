package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.FullListener;
import incidents.harness.Peers;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Insures parcels, at a flat premium if the insurer is out of reach. */
final class Insurances {
    private static final int FLAT_PREMIUM = 5;

    private final FullListener drained = new FullListener();
    private final OkHttpClient client =
            new OkHttpClient.Builder().connectTimeout(Duration.ofMillis(1_300)).build();

    Insurances() throws IOException {}

    int insureParcel() throws IOException {
        String url = Fault.isOn("netty-insurance") ? drained.url() : Peers.upstreamUrl(200, 4);
        try (Response premium =
                client.newCall(new Request.Builder().url(url).build()).execute()) {
            return premium.body().bytes().length;
        } catch (SocketTimeoutException e) {
            return FLAT_PREMIUM;
        }
    }
}
