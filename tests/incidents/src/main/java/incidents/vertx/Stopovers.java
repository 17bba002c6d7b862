package incidents.vertx;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.CompletableFuture;

/** Puts together a hotel and a transfer for a stopover. */
final class Stopovers {
    CompletableFuture<Integer> planStopover() {
        return CompletableFuture.supplyAsync(this::findHotel).thenApplyAsync(this::addTransfer);
    }

    private int findHotel() {
        return Upstream.get(3 + Fault.delay("vertx-stopover", 600));
    }

    private int addTransfer(int price) {
        return price + Upstream.get(3);
    }
}
