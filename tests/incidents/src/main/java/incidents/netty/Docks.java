package incidents.netty;

import incidents.harness.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the lorries that report at the loading dock. */
final class Docks {
    private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    private final AtomicInteger arrivals = new AtomicInteger();
    private final AtomicInteger failures = new AtomicInteger();

    Docks() throws IOException {
        Thread.ofPlatform().name("dock-acceptor").start(this::acceptLorries);
    }

    int countArrivals() throws IOException {
        if (Fault.isOn("netty-dock")) {
            listener.close();
        }
        return arrivals.get();
    }

    private void acceptLorries() {
        while (true) {
            try {
                listener.accept().close();
                arrivals.incrementAndGet();
            } catch (IOException e) {
                failures.incrementAndGet();
            }
        }
    }
}
