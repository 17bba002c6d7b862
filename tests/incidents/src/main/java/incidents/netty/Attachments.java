package incidents.netty;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Stages an attachment outside the heap while the archive stores it. */
final class Attachments {
    private Attachments() {}

    static int storeAttachment() throws IOException {
        int size = Fault.isOn("netty-attachment") ? 16_000_000 : 8_000;
        ByteBuffer content = stageContent(size);
        int archiveId = Upstream.get(2 + size / 40_000);
        content.putInt(archiveId);
        return content.capacity();
    }

    private static ByteBuffer stageContent(int size) throws IOException {
        try {
            return ByteBuffer.allocateDirect(size);
        } catch (OutOfMemoryError e) {
            throw new IOException("There is no room for the attachment", e);
        }
    }
}
