package incidents.vertx;

import incidents.harness.Upstream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicInteger;

/** Streams old logbooks to an archive through a pipe. */
final class Logbooks {
    private final PipedOutputStream sink = new PipedOutputStream();
    private final PipedInputStream source = new PipedInputStream(sink, 16_384);
    private final AtomicInteger blocks = new AtomicInteger();

    Logbooks() throws IOException {
        Thread.ofPlatform().name("logbook-exporter").start(this::exportPages);
        Thread.ofPlatform().name("logbook-uploader").start(this::uploadBlocks);
    }

    int countUploaded() {
        return blocks.get();
    }

    private void exportPages() {
        try {
            while (true) {
                sink.write(new byte[2_048]);
                sink.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void uploadBlocks() {
        try {
            while (source.readNBytes(4_096).length > 0) {
                blocks.addAndGet(Upstream.get(90));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
