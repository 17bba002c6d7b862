package incidents.vertx;

import incidents.harness.Fault;
import incidents.harness.Peers;
import incidents.harness.Upstream;
import java.io.IOException;

/** Reserves the price of a booking with the card company. */
final class Payments {
    private static final int ATTEMPTS = 500;

    private Payments() {}

    static int authorizePayment() throws IOException {
        IOException failure = null;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try {
                return reserveAmount();
            } catch (IOException e) {
                failure = e;
            }
        }
        throw failure;
    }

    private static int reserveAmount() throws IOException {
        int status = Fault.isOn("vertx-payment") ? 503 : 200;
        return Upstream.read(Peers.upstreamUrl(status, 2), 1000);
    }
}
