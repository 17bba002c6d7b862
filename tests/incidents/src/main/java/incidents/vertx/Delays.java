package incidents.vertx;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.Executors;
import java.util.concurrent.SubmissionPublisher;

/** Tells passengers of delays by text message. */
final class Delays {
    private final SubmissionPublisher<Integer> delays = new SubmissionPublisher<>(
            Executors.newSingleThreadExecutor(
                    Thread.ofPlatform().name("delay-notifier").factory()),
            4);

    Delays() {
        delays.consume(Delays::textPassengers);
    }

    int announceDelay() {
        return delays.submit(25);
    }

    private static void textPassengers(int minutes) {
        Upstream.get(Fault.isOn("vertx-delay") ? 700 : 3);
    }
}
