package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.FullListener;
import incidents.harness.Peers;
import incidents.harness.Upstream;
import java.io.IOException;
import java.net.SocketTimeoutException;

/** Asks the tax service for a rate, and its standby if it cannot be reached. */
final class TaxRates {
    private static final int CONNECT_TIMEOUT_MILLIS = 1500;

    private FullListener overloadedHost;

    void start() throws IOException {
        overloadedHost = new FullListener();
    }

    int lookUpTax() throws IOException {
        String standby = Peers.upstreamUrl(200, 2);
        String primary = Fault.isOn("netty-tax") ? overloadedHost.url() : standby;
        try {
            return Upstream.read(primary, CONNECT_TIMEOUT_MILLIS);
        } catch (SocketTimeoutException e) {
            return Upstream.read(standby, CONNECT_TIMEOUT_MILLIS);
        }
    }
}
