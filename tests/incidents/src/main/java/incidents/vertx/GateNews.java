package incidents.vertx;

import incidents.harness.Upstream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** Long polls of the airports, which answer when a gate changes, about every three seconds. */
final class GateNews {
    private final AtomicReference<CompletableFuture<Integer>> nextChange =
            new AtomicReference<>(new CompletableFuture<>());

    void start() {
        for (String airport : List.of("fra", "hel", "lis", "osl")) {
            Thread.ofPlatform().name("gates-" + airport).start(this::followAirport);
        }
    }

    CompletableFuture<Integer> nextGateChange() {
        return nextChange.get();
    }

    private void followAirport() {
        while (true) {
            int gate = Upstream.get(3000);
            nextChange.getAndSet(new CompletableFuture<>()).complete(gate);
        }
    }
}
