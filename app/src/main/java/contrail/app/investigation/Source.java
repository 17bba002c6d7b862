package contrail.app.investigation;

import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.model.data.TimeBound;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A workspace with what is needed to read it again.
 *
 * @param from with {@code to}, the time that it was loaded for
 * @param filesOf gives the lasting files of each part
 */
public record Source(
        Workspace workspace,
        @Nullable TimeBound from,
        @Nullable TimeBound to,
        Function<Recording, List<Path>> filesOf) {
    /** For one whose files stay. */
    public static Source of(Workspace workspace, @Nullable TimeBound from, @Nullable TimeBound to) {
        return new Source(workspace, from, to, part -> part.origin().files());
    }
}
