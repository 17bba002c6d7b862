package contrail.importers.jfr;

import java.io.IOException;
import java.util.function.Consumer;
import jdk.jfr.consumer.RecordedEvent;

/** Reads the copy of a chunk with the JDK's parser, and goes on behind an event that the parser stumbles over. */
final class JdkChunkReader {
    /** Each new attempt parses the pools again, so a chunk full of bad events is given up. */
    private static final int MOST_ATTEMPTS = 16;

    enum Outcome {
        COMPLETE,
        GAVE_UP,
        /** The parser would not take the metadata or the pools, so nothing was added. */
        REFUSED
    }

    private JdkChunkReader() {}

    static Outcome read(ChunkCopy copy, JdkStream stream, ChunkData data) throws IOException {
        Consumer<RecordedEvent> rows = stream.into(data);
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            stream.run(copy.path(), rows);
            long delivered = stream.delivered();
            if (stream.typeNames().isEmpty()) {
                return Outcome.REFUSED;
            }
            if (delivered >= copy.eventsLeft()) {
                return Outcome.COMPLETE;
            }
            if (copy.hideEvents(delivered + 1, stream.typeNames().keySet()) <= delivered) {
                // What is left has types that the metadata does not declare.
                data.countBadEvents(copy.eventsLeft());
                return Outcome.COMPLETE;
            }
            data.countBadEvents(1);
        }
        return Outcome.GAVE_UP;
    }
}
