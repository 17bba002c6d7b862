package incidents.lucene;

import incidents.harness.Fault;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Serves scanned pages. Each request thread keeps its buffer for the next page. */
final class Scans {
    private final ThreadLocal<ByteBuffer> buffers = ThreadLocal.withInitial(() -> ByteBuffer.allocate(0));

    long openPage() throws IOException {
        int bytes = Fault.isOn("lucene-scan") ? 12 << 20 : 64 << 10;
        try {
            return pageBuffer(bytes).putLong(0, bytes).capacity();
        } catch (OutOfMemoryError e) {
            throw new IOException("The page cannot be opened", e);
        }
    }

    private ByteBuffer pageBuffer(int bytes) {
        if (buffers.get().capacity() < bytes) {
            buffers.set(ByteBuffer.allocateDirect(bytes));
        }
        return buffers.get();
    }
}
