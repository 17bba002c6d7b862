package contrail.importers;

import contrail.importers.format.Steps;
import contrail.model.data.TimeBound;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What to load.
 *
 * @param paths files and folders
 * @param from with {@code to}, lets the importer skip whole chunks of a file that would not fit otherwise
 * @param progress is told the share done so far, from 0 to 1, on any thread
 * @param steps asks for partial recordings of the first large file
 */
public record LoadRequest(
        List<Path> paths,
        @Nullable TimeBound from,
        @Nullable TimeBound to,
        DoubleConsumer progress,
        Steps steps) {
    /** Asks for a load in one step. */
    public LoadRequest(List<Path> paths, @Nullable TimeBound from, @Nullable TimeBound to, DoubleConsumer progress) {
        this(paths, from, to, progress, Steps.NONE);
    }

    public LoadRequest in(Steps wanted) {
        return new LoadRequest(paths, from, to, progress, wanted);
    }

    public static LoadRequest of(List<Path> paths) {
        return new LoadRequest(paths, null, null, _ -> {});
    }
}
