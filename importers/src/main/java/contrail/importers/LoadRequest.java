package contrail.importers;

import contrail.model.TimeBound;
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
 */
public record LoadRequest(
        List<Path> paths,
        @Nullable TimeBound from,
        @Nullable TimeBound to,
        DoubleConsumer progress) {
    public static LoadRequest of(List<Path> paths) {
        return new LoadRequest(paths, null, null, _ -> {});
    }
}
