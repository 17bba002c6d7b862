package contrail.importers.live;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** One way to reach a JVM. The messages of all failures are for the user. */
interface Link extends AutoCloseable {
    /** Contrail's recordings and folders have names that begin so. */
    String OWN_PREFIX = "contrail-live-";

    /** The text of {@code Thread.print}. Finding the owners of {@code java.util.concurrent} locks walks the heap. */
    String threadDump(boolean withLockOwners) throws IOException;

    /** Writes the JSON of {@code Thread.dump_to_file}. Returns false if this link cannot. */
    default boolean dumpVirtualThreads(Path file) throws IOException {
        return false;
    }

    long usedHeapBytes() throws IOException;

    /** The time on the JVM's own clock. */
    default Instant now() {
        return Instant.now();
    }

    /** Whether the JVM is known to have ended. */
    boolean hasEnded();

    /** Starts a recording that ends by itself unless it is renewed within the lease. */
    Feed record(ChunkFolder folder, Duration lease) throws IOException;

    /** Whether a recording can be renewed without a gap. One that cannot is made in one piece, unless it is watched. */
    default boolean renewsWithoutGap() {
        return true;
    }

    List<ExistingRecording> recordings() throws IOException;

    void fetch(long recordingId, OutputStream out) throws IOException;

    @Override
    void close();
}
