package contrail.app.fleet;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What became of one recording, or of an input that gave none.
 *
 * @param recording its ID; null if the input failed
 * @param note how it relates to other recordings of the data set
 */
public record Outcome(
        Outcome.Status status,
        @Nullable String recording,
        Path path,
        @Nullable String note) {
    public enum Status {
        CONVERTED,
        SKIPPED,
        FAILED
    }
}
