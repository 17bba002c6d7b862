package contrail.importers.live;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CancellationException;
import jdk.management.jfr.FlightRecorderMXBean;

/** Records over JMX, and reads the recording as a stream while it runs. */
final class StreamFeed implements Feed {
    private static final Map<String, String> STREAM_OPTIONS =
            Map.of("streamVersion", "1.0", "blockSize", JmxLink.BLOCK_BYTES);

    private final JmxLink link;
    private final FlightRecorderMXBean recorder;
    private final Duration lease;
    private final ChunkStream chunks;
    private final long startedNanos = System.nanoTime();
    private final long id;
    private final long stream;
    private boolean closed;

    StreamFeed(JmxLink link, ChunkFolder folder, Duration lease) throws IOException {
        this.link = link;
        this.lease = lease;
        recorder = link.recorder();
        chunks = new ChunkStream(folder);
        id = link.startRecording(lease);
        try {
            stream = link.call(() -> recorder.openStream(id, STREAM_OPTIONS));
        } catch (IOException | CancellationException e) {
            Cleanup.despiteInterrupt(() -> link.run(() -> recorder.closeRecording(id)));
            throw e;
        }
    }

    @Override
    public boolean streams() {
        return true;
    }

    /** It waits for as long as it takes, because a block that came late would be missing from the chunk. */
    @Override
    public synchronized void copy() throws IOException {
        while (!closed) {
            byte[] block;
            try {
                block = recorder.readStream(stream);
            } catch (IOException | RuntimeException e) {
                throw new IOException("The connection to " + link.name() + " was lost. The JVM may have ended.", e);
            }
            if (block == null) {
                throw new IOException("Contrail's recording in " + link.name() + " was closed by somebody else.");
            }
            if (block.length == 0) {
                return;
            }
            chunks.add(block);
        }
    }

    @Override
    public void renew() throws IOException {
        long seconds = lease.plusNanos(System.nanoTime() - startedNanos).toSeconds();
        link.run(() -> {
            recorder.setRecordingOptions(id, Map.of("duration", seconds + " s"));
            // A stopped clone ends the chunk, so that old data can be dropped even if the JVM writes little.
            recorder.closeRecording(recorder.cloneRecording(id, true));
        });
    }

    @Override
    public void finish() throws IOException {
        link.run(this::stopAndClose);
    }

    private synchronized void stopAndClose() throws IOException {
        try {
            recorder.stopRecording(id);
            copy();
        } finally {
            closed = true;
            recorder.closeRecording(id);
            recorder.closeStream(stream);
        }
    }
}
