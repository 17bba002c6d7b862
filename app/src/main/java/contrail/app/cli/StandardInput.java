package contrail.app.cli;

import contrail.app.files.TemporaryInputs;
import contrail.importers.files.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets "-" stand for standard input among the files of a command. */
final class StandardInput {
    private static final Path DASH = Path.of("-");

    private @Nullable Path copy;

    /** Returns the paths with a copy of standard input in the place of each "-". It is read to its end, once. */
    List<Path> resolve(List<Path> paths) throws IOException {
        List<Path> resolved = new ArrayList<>();
        for (Path path : paths) {
            resolved.add(path.equals(DASH) ? copy() : path);
        }
        return resolved;
    }

    private Path copy() throws IOException {
        if (copy == null) {
            try {
                copy = TemporaryInputs.keep("stdin", System.in);
            } catch (IOException e) {
                throw new IOException("Standard input cannot be read: " + Failures.describe(e) + ".", e);
            }
        }
        return copy;
    }
}
