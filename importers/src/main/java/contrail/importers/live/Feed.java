package contrail.importers.live;

import java.io.IOException;
import java.time.Duration;

/** A recording of Contrail's in a JVM, on its way into a {@link ChunkFolder}. */
interface Feed {
    /** The most that the recording keeps on the JVM's disk. */
    long MOST_BYTES = 100L << 20;

    /** How often a JVM that cannot stream is made to finish a chunk. */
    Duration TURN = Duration.ofSeconds(4);

    /** Whether data arrives each second. Otherwise it arrives when the recording is renewed. */
    default boolean streams() {
        return false;
    }

    /** Brings over what is new. It may block while the JVM is frozen, and is called beside the other methods. */
    default void copy() throws IOException {}

    void renew() throws IOException;

    /** Stops the recording, brings over the rest, and removes all that it has left. */
    void finish() throws IOException;
}
