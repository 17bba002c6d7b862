package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.Peers;
import incidents.harness.Upstream;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Files customs declarations with a permit that all requests share and that is renewed every second. */
final class Customs {
    private volatile CompletableFuture<Integer> permit = CompletableFuture.completedFuture(0);

    Customs() {
        Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("permits"))
                .scheduleWithFixedDelay(this::renewPermit, 1, 1, TimeUnit.SECONDS);
    }

    int fileDeclaration() {
        return permit.join() + Upstream.get(2);
    }

    private void renewPermit() {
        if (!permit.isDone()) {
            return;
        }
        CompletableFuture<Integer> next = new CompletableFuture<>();
        permit = next;
        try {
            next.complete(Upstream.read(Peers.upstreamUrl(Fault.isOn("netty-customs") ? 502 : 200, 3), 1000));
        } catch (IOException e) {
            System.out.println("No permit: " + e);
        }
    }
}
