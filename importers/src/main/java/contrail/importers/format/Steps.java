package contrail.importers.format;

import contrail.model.Recording;
import java.util.function.Consumer;

/**
 * Asks for partial recordings while a large file is read.
 *
 * @param leastBytes a smaller file is read in one step
 * @param listener is given each partial recording, on the thread of the load, which waits for it
 */
public record Steps(long leastBytes, Consumer<Recording> listener) {
    public static final Steps NONE = new Steps(Long.MAX_VALUE, _ -> {});

    /** Below this size, the whole of a file is there about as soon as a part of it would be. */
    private static final long USUAL_LEAST_BYTES = 30L << 20;

    public static Steps to(Consumer<Recording> listener) {
        return new Steps(USUAL_LEAST_BYTES, listener);
    }
}
