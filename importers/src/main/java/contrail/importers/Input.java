package contrail.importers;

import java.nio.file.Path;
import java.time.Instant;

/**
 * One unpacked file, which may be a temporary copy that lives only as long as the load.
 *
 * @param name the name of the user's file; for one of several entries of an archive, "bundle.zip!/entry.jfr"
 * @param origin the user's file
 * @param content the plain bytes
 */
public record Input(String name, Path origin, Path content, Instant modified) {}
