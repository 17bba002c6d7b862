package contrail.importers.jfr;

import contrail.model.Cancellation;
import java.io.IOException;
import jdk.jfr.consumer.EventStream;

/** Reads the copy of a chunk with the API of {@code jdk.jfr.consumer}, and goes on behind an event that the parser stumbles over. */
final class JdkChunkReader {
    /** Each new attempt parses the pools again, so a chunk full of bad events is given up. */
    private static final int MOST_ATTEMPTS = 16;

    enum Outcome {
        COMPLETE,
        GAVE_UP,
        /** The parser would not take the metadata or the pools, so nothing was added. */
        REFUSED
    }

    private final ChunkData data;
    private final JdkEvents events;
    private final Thread caller = Thread.currentThread();
    private long delivered;

    JdkChunkReader(ChunkData data) {
        this.data = data;
        events = new JdkEvents(data);
    }

    Outcome read(ChunkCopy copy) throws IOException {
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            delivered = 0;
            try (EventStream stream = EventStream.openFile(copy.path())) {
                run(stream);
            } catch (RuntimeException | InternalError | StackOverflowError e) {
                // The parser has stumbled. How far it came is worked out below.
                Cancellation.check();
            }
            Cancellation.check();
            if (data.typeNames().isEmpty()) {
                return Outcome.REFUSED;
            }
            // The stream swallows a failure to read, so only the count tells whether it came to the end.
            if (delivered >= copy.eventsLeft()) {
                return Outcome.COMPLETE;
            }
            if (copy.hideEvents(delivered + 1, data.typeNames().keySet()) <= delivered) {
                // What is left has types that the metadata does not declare.
                data.countBadEvents(copy.eventsLeft());
                return Outcome.COMPLETE;
            }
            data.countBadEvents(1);
        }
        return Outcome.GAVE_UP;
    }

    private void run(EventStream stream) {
        stream.setOrdered(false);
        stream.setReuse(true);
        stream.onMetadata(metadata -> events.declare(metadata.getEventTypes()));
        stream.onEvent(event -> {
            if ((++delivered & 0xFFF) == 0 && caller.isInterrupted()) {
                stream.close();
            }
            events.add(event);
        });
        stream.start();
    }
}
