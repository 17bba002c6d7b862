package contrail.app.recordings;

import contrail.importers.LoadRequest;
import contrail.model.data.TimeBound;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** The time that a recording was loaded for. A bound of null leaves that end open. */
public record LoadRange(@Nullable TimeBound from, @Nullable TimeBound to) {
    static final LoadRange WHOLE = new LoadRange(null, null);

    LoadRequest request(List<Path> files, DoubleConsumer progress) {
        return new LoadRequest(files, from, to, progress);
    }
}
