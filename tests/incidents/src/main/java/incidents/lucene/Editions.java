package incidents.lucene;

import incidents.harness.Fault;
import incidents.harness.FullListener;
import incidents.harness.Peers;
import incidents.harness.Upstream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.channels.SocketChannel;

/** Looks up an edition at the nearest mirror of the union catalogue. */
final class Editions {
    private final FullListener overloadedMirror;

    Editions() throws IOException {
        overloadedMirror = new FullListener();
    }

    long findEdition() throws IOException {
        return Upstream.read(chooseSource(), 0);
    }

    private String chooseSource() throws IOException {
        URI mirror = URI.create(Fault.isOn("lucene-edition") ? overloadedMirror.url() : Peers.upstreamUrl(200, 2));
        try (SocketChannel probe = SocketChannel.open()) {
            probe.socket().connect(new InetSocketAddress(mirror.getHost(), mirror.getPort()), 1_200);
            return mirror.toString();
        } catch (SocketTimeoutException e) {
            return Peers.upstreamUrl(200, 10);
        }
    }
}
