package incidents.netty;

import incidents.harness.Fault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Photographs pallets, and keeps the header of each picture. */
final class Pallets {
    private final Queue<ByteBuffer> headers = new ConcurrentLinkedQueue<>();

    int photographPallet() throws IOException {
        try {
            headers.add(grabFrame().slice(0, 64));
        } catch (OutOfMemoryError e) {
            throw new IOException(e);
        }
        return headers.size();
    }

    private static ByteBuffer grabFrame() {
        return ByteBuffer.allocateDirect(Fault.isOn("netty-pallet") ? 8 << 20 : 4_096);
    }
}
