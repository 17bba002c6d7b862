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
        Path partial = partialOf(target);
        try {
            refuseUnfit(target, inputs);
            // Ctrl+C, or closing the window, ends the JVM in the middle of a long write.
            partial.toFile().deleteOnExit();
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
                content.writeTo(out);
            }
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw cannotWrite(target, e);
        } finally {
            if (Files.exists(partial)) {
                Files.delete(partial);
            }
        }
    }

    /** Fails now, before long work, if the file could not be written afterwards. */
    public static void check(Path target, Collection<Path> inputs) throws IOException {
        try {
            refuseUnfit(target, inputs);
            Files.delete(Files.createFile(partialOf(target)));
        } catch (IOException e) {
            throw cannotWrite(target, e);
        }
    }

    private static Path partialOf(Path target) {
        return target.toAbsolutePath().resolveSibling(".contrail-" + UUID.randomUUID() + ".part");
    }

    private static IOException cannotWrite(Path target, IOException cause) {
        return new IOException("Cannot write " + target + ": " + Failures.describe(cause) + ".", cause);
    }

    private static void refuseUnfit(Path target, Collection<Path> inputs) throws IOException {
        for (Path input : inputs) {
            if (Files.exists(target) && Files.exists(input) && Files.isSameFile(input, target)) {
                throw new IOException("it is one of the files being read");
            }
        }
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException("it is a folder or a device");
        }
    }
}
