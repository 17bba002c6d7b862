package contrail.app.sources;

import contrail.importers.files.Failures;
import contrail.importers.files.Scratch;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Names;
import contrail.views.kit.Sources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sources in one list of places, which are scanned on first need. Its methods are not for the FX thread. */
final class SourceLibrary {
    private final List<Path> places;
    private final ReentrantLock scanning = new ReentrantLock();
    private @Nullable SourceIndex index;

    SourceLibrary(List<Path> places) {
        this.places = places;
    }

    Sources.Lookup read(String className) {
        try {
            Optional<SourceFile> file = index().find(className);
            if (file.isEmpty()) {
                return new Sources.Missing(whyMissing(className));
            }
            return new Sources.Found(
                    file.get().location(), file.get().text().lines().toList());
        } catch (IOException e) {
            return new Sources.Missing(unreadable(className, e));
        }
    }

    /** Returns why it failed, if it did. A file in an archive is copied to the scratch folder first. */
    Optional<String> open(Frame frame, IdeCommand command, Scratch scratch) throws InterruptedException {
        String className = frame.method().className();
        try {
            Optional<SourceFile> file = index().find(className);
            if (file.isEmpty()) {
                return Optional.of(whyMissing(className));
            }
            return command.run(onDisk(file.get(), scratch), frame.line());
        } catch (IOException e) {
            return Optional.of(unreadable(className, e));
        }
    }

    /** The copy keeps the file's name for the IDE's tab, without any character that could make it a path. */
    private static Path onDisk(SourceFile file, Scratch scratch) throws IOException {
        if (!file.isInArchive()) {
            return file.container().resolve(file.path());
        }
        String folder = UUID.nameUUIDFromBytes(file.location().getBytes(StandardCharsets.UTF_8))
                .toString();
        Files.createDirectories(scratch.folder().resolve(folder));
        return scratch.copy(
                folder + "/" + file.fileName().replaceAll("[^\\w.]", "_"), new ByteArrayInputStream(file.bytes()));
    }

    private String whyMissing(String className) {
        if (places.isEmpty()) {
            return "No folder or archive of sources has been named yet.";
        }
        String missing = "The source of " + Names.outermostClass(className) + " is not in the places that you named.";
        return Stream.concat(Stream.of(missing), index().problems().stream().limit(3))
                .collect(Collectors.joining(" "));
    }

    private static String unreadable(String className, IOException failure) {
        return "The source of " + Names.outermostClass(className) + " cannot be read: " + Failures.describe(failure)
                + ".";
    }

    private SourceIndex index() {
        try {
            scanning.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        try {
            if (index == null) {
                index = new SourceIndex(new SourceScan(places, SourceScan.MOST_ENTRIES));
            }
            return index;
        } finally {
            scanning.unlock();
        }
    }
}
