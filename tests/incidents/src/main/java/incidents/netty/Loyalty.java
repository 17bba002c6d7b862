package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.Peers;
import incidents.harness.Upstream;
import java.io.IOException;
import java.util.concurrent.Callable;

/** Credits points through the loyalty partner's client, each layer of which copes with failures. */
final class Loyalty {
    private static final int ATTEMPTS = 8;

    int creditPoints() throws Exception {
        return persistently(this::updateMember);
    }

    private int updateMember() throws Exception {
        return persistently(this::callPartner);
    }

    private int callPartner() throws Exception {
        return persistently(this::postEntry);
    }

    private int postEntry() throws IOException {
        return Upstream.read(Peers.upstreamUrl(Fault.isOn("netty-loyalty") ? 429 : 200, 2), 1000);
    }

    private static int persistently(Callable<Integer> step) throws Exception {
        for (int attempt = 1; ; attempt++) {
            try {
                return step.call();
            } catch (IOException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
