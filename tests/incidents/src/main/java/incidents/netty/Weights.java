package incidents.netty;

import incidents.harness.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicInteger;

/** Follows the readings that a parcel scale sends. */
final class Weights {
    private final AtomicInteger readings = new AtomicInteger();
    private final Selector selector = Selector.open();
    private final SocketChannel link;
    private final SocketChannel scale;

    Weights() throws IOException {
        try (ServerSocketChannel listener = ServerSocketChannel.open()) {
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            link = SocketChannel.open(listener.getLocalAddress());
            scale = listener.accept();
        }
        link.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        Thread.ofPlatform().name("scale-reader").start(this::followScale);
    }

    int weighParcel() throws IOException {
        if (Fault.isOn("netty-weight")) {
            scale.close();
        } else {
            scale.write(ByteBuffer.allocate(4));
        }
        return readings.get();
    }

    private void followScale() {
        ByteBuffer reading = ByteBuffer.allocate(4);
        try {
            while (true) {
                selector.select(1_000);
                selector.selectedKeys().clear();
                if (link.read(reading.clear()) > 0) {
                    readings.incrementAndGet();
                }
            }
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
