package contrail.importers.files;

import java.nio.file.Path;
import java.time.Instant;

/**
 * One unpacked file, which may be a temporary copy that lives only as long as the load.
 *
 * @param name the name of the user's file; for one of several entries of an archive, "bundle.zip!/entry.jfr"
 * @param origin the user's file
 * @param content the plain bytes
 * @param asked whether the user named this very file, so that it is a problem if it is no recording
 */
public record Input(String name, Path origin, Path content, long size, Instant modified, boolean asked) {}
