package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Gets a price for a load from each haulier. */
final class Freight {
    private static final int HAULIERS = 6;

    private final EventLoopGroup standardClient = new MultiThreadIoEventLoopGroup(HAULIERS, NioIoHandler.newFactory());

    int compareHauliers() throws InterruptedException, ExecutionException {
        EventLoopGroup client = clientFor(Fault.isOn("netty-freight"));
        List<Future<Integer>> prices = new ArrayList<>();
        for (int haulier = 0; haulier < HAULIERS; haulier++) {
            prices.add(client.submit(() -> Upstream.get(2)));
        }
        int lowest = Integer.MAX_VALUE;
        for (Future<Integer> price : prices) {
            lowest = Math.min(lowest, price.get());
        }
        return lowest;
    }

    private EventLoopGroup clientFor(boolean oversized) {
        return oversized ? new MultiThreadIoEventLoopGroup(HAULIERS, NioIoHandler.newFactory()) : standardClient;
    }
}
