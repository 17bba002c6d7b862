package incidents.vertx;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** Sends telexes to airports in the order in which they came. */
final class Telexes {
    private final BlockingQueue<String> outbox = new ArrayBlockingQueue<>(4, true);

    Telexes() {
        Thread.ofPlatform().name("telex-sender").start(this::transmitTelexes);
    }

    int sendTelex() throws InterruptedException {
        outbox.put("MVT");
        return outbox.size();
    }

    private void transmitTelexes() {
        try {
            while (true) {
                outbox.take();
                if (Fault.isOn("vertx-telex")) {
                    openSession();
                }
                Upstream.get(3);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void openSession() {
        Upstream.get(650);
    }
}
