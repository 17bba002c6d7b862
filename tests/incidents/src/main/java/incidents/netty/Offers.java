package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.CompletableFuture;

/** Asks two sellers for their offers at the same time. */
final class Offers {
    private Offers() {}

    static int bestOffer() {
        CompletableFuture<Integer> first = CompletableFuture.supplyAsync(Offers::askSeller);
        CompletableFuture<Integer> second = CompletableFuture.supplyAsync(Offers::askSeller);
        return first.thenCombine(second, Math::min).join();
    }

    private static int askSeller() {
        return Upstream.get(2 + Fault.delay("netty-offers", 350));
    }
}
