package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Prices bundles of articles. A gift set is a bundle within a bundle. */
final class Bundles {
    private final ExecutorService pricers = Executors.newFixedThreadPool(3, new DefaultThreadFactory("bundle"));

    int quoteBundle() throws ExecutionException, InterruptedException {
        int levels = Fault.isOn("netty-bundle") ? 3 : 0;
        return pricers.submit(() -> priceItem(levels)).get();
    }

    private int priceItem(int levels) throws ExecutionException, InterruptedException {
        if (levels == 0) {
            return Upstream.get(3);
        }
        Callable<Integer> part = () -> priceItem(levels - 1);
        int total = 0;
        for (Future<Integer> price : pricers.invokeAll(List.of(part, part))) {
            total += price.get();
        }
        return total;
    }
}
