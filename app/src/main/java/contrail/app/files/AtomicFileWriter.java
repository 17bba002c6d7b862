package contrail.app.files;

import contrail.importers.files.Failures;
import contrail.views.kit.ViewContext;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.UUID;

/** Writes a file completely or not at all, and never over a recording. */
public final class AtomicFileWriter {
    private AtomicFileWriter() {}

    /** The message of a failure is for the user. */
    public static void write(Path target, Collection<Path> inputs, ViewContext.Content content) throws IOException {
        Path partial = target.toAbsolutePath().resolveSibling(".contrail-" + UUID.randomUUID() + ".part");
        try {
            for (Path input : inputs) {
                if (Files.exists(target) && Files.exists(input) && Files.isSameFile(input, target)) {
                    throw new IOException("it is one of the files being read");
                }
            }
            if (Files.exists(target) && !Files.isRegularFile(target)) {
                throw new IOException("it is a folder or a device");
            }
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
                content.writeTo(out);
            }
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new IOException("Cannot write " + target + ": " + Failures.describe(e) + ".", e);
        } finally {
            if (Files.exists(partial)) {
                Files.delete(partial);
            }
        }
    }
}
