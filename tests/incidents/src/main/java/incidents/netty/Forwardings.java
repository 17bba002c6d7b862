package incidents.netty;

import incidents.harness.Fault;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;

/** Follows forwarding orders to the address where a person lives now. */
final class Forwardings {
    private record Lookup(int address, CompletableFuture<Integer> answer) {}

    private final Map<Integer, Integer> orders = Map.of(1, 2, 2, 3, 8, 9, 9, 8);
    private final BlockingQueue<Lookup> lookups = new LinkedBlockingQueue<>();

    Forwardings() {
        Thread.ofPlatform().name("address-resolver").start(this::serveLookups);
    }

    int resolveAddress() throws InterruptedException, ExecutionException {
        Lookup lookup = new Lookup(Fault.isOn("netty-forwarding") ? 8 : 1, new CompletableFuture<>());
        lookups.add(lookup);
        return lookup.answer().get();
    }

    private void serveLookups() {
        try {
            while (true) {
                Lookup lookup = lookups.take();
                lookup.answer().complete(followOrders(lookup.address()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private int followOrders(int address) {
        return orders.containsKey(address) ? followOrders(orders.get(address)) : address;
    }
}
