package contrail.app.files;

import contrail.importers.Originals;
import contrail.importers.files.Failures;
import contrail.model.export.fleet.Folders;
import contrail.views.kit.ViewContext;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Writes a file completely or not at all, and never over a recording, a dump or a log. */
public final class AtomicFileWriter {
    private AtomicFileWriter() {}

    /** The message of a failure is for the user. */
    public static void write(Path target, Collection<Path> inputs, ViewContext.Content content) throws IOException {
        writeAll(Map.of(target, content), inputs);
    }

    /** Writes every file to disk before the first takes its name, so a failure leaves the old ones as they were. */
    public static void writeAll(Map<Path, ViewContext.Content> files, Collection<Path> inputs) throws IOException {
        Map<Path, Path> partials = new LinkedHashMap<>();
        Path current = Path.of("");
        try {
            for (Map.Entry<Path, ViewContext.Content> file : files.entrySet()) {
                current = file.getKey();
                refuseUnfit(current, inputs);
                Path partial = partialOf(current);
                partials.put(current, partial);
                fill(partial, file.getValue());
            }
            for (Map.Entry<Path, Path> file : partials.entrySet()) {
                current = file.getKey();
                Files.move(file.getValue(), current, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw cannotWrite(current, e);
        } finally {
            for (Path partial : partials.values()) {
                if (Files.exists(partial)) {
                    Files.delete(partial);
                }
            }
        }
    }

    private static void fill(Path partial, ViewContext.Content content) throws IOException {
        // Ctrl+C, or closing the window, ends the JVM in the middle of a long write.
        partial.toFile().deleteOnExit();
        try (OutputStream out =
                new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
            content.writeTo(out);
        }
        Folders.force(partial);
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
        if (Files.exists(target) && Originals.isAt(target)) {
            throw new IOException(
                    "it is a recording, a dump or a log, which Contrail never replaces. Choose another name, or delete it first");
        }
    }
}
