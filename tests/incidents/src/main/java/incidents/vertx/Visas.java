package incidents.vertx;

import incidents.harness.Fault;
import incidents.harness.FullListener;
import incidents.harness.Peers;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLConnection;

/** Asks the border agency whether a passenger may enter. */
final class Visas {
    private final FullListener gateway;

    Visas() throws IOException {
        gateway = new FullListener();
    }

    int checkEntry() throws IOException {
        InetSocketAddress address =
                new InetSocketAddress("127.0.0.1", URI.create(gateway.url()).getPort());
        try {
            return askAgency(Fault.isOn("vertx-visa") ? new Proxy(Proxy.Type.HTTP, address) : Proxy.NO_PROXY);
        } catch (SocketTimeoutException e) {
            return askAgency(Proxy.NO_PROXY);
        }
    }

    private static int askAgency(Proxy route) throws IOException {
        URLConnection agency = URI.create(Peers.upstreamUrl(200, 5)).toURL().openConnection(route);
        agency.setConnectTimeout(1_400);
        try (InputStream answer = agency.getInputStream()) {
            return answer.read();
        }
    }
}
