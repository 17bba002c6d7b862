package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Tells subscribers about an order in the background. */
final class Webhooks {
    private static final int SUBSCRIBERS = 12;

    private final ExecutorService shared = Executors.newFixedThreadPool(4);

    int notifySubscribers() {
        ExecutorService senders = Fault.isOn("netty-webhook") ? Executors.newFixedThreadPool(SUBSCRIBERS) : shared;
        for (int i = 0; i < SUBSCRIBERS; i++) {
            senders.execute(() -> Upstream.get(1));
        }
        return SUBSCRIBERS;
    }
}
