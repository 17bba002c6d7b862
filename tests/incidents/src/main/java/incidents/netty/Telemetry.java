package incidents.netty;

import incidents.harness.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Passes measurements on to a local agent without blocking the requests. */
final class Telemetry {
    private final Selector selector = Selector.open();
    private final Pipe agent = Pipe.open();
    private final Queue<ByteBuffer> pending = new ConcurrentLinkedQueue<>();
    private final SelectionKey output;

    Telemetry() throws IOException {
        output = agent.sink().configureBlocking(false).register(selector, 0);
        Thread.ofPlatform().name("telemetry-uplink").start(this::shipMeasurements);
    }

    int addMeasurement() {
        pending.add(ByteBuffer.allocate(16));
        output.interestOps(SelectionKey.OP_WRITE);
        selector.wakeup();
        return pending.size();
    }

    private void shipMeasurements() {
        try {
            while (true) {
                selector.select(1000);
                selector.selectedKeys().clear();
                ByteBuffer next = pending.poll();
                if (next != null) {
                    agent.sink().write(next);
                }
                boolean streaming = Fault.isOn("netty-telemetry");
                if (pending.isEmpty() && !streaming) {
                    output.interestOps(0);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
