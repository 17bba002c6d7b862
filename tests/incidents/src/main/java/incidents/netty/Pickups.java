package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.Peers;
import incidents.harness.Upstream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.UUID;

/** Books pickups, and passes them on to the courier. */
final class Pickups {
    private static final int CAPACITY = 5;

    private final Queue<UUID> orders = new ArrayDeque<>();

    Pickups() {
        Thread.ofPlatform().name("pickup-dispatcher").start(this::forwardOrders);
    }

    synchronized int bookPickup() throws InterruptedException {
        while (orders.size() == CAPACITY) {
            wait();
        }
        orders.add(UUID.randomUUID());
        notifyAll();
        return orders.size();
    }

    private synchronized UUID nextOrder() throws InterruptedException {
        while (orders.isEmpty()) {
            wait();
        }
        notifyAll();
        return orders.remove();
    }

    private void forwardOrders() {
        try {
            while (true) {
                UUID order = nextOrder();
                Upstream.read(Peers.upstreamUrl(200, Fault.isOn("netty-pickup") ? 600 : 3) + "?order=" + order, 0);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
