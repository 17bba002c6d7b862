package contrail.importers;

import contrail.importers.dump.DumpFormat;
import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.Unpacker;
import contrail.importers.format.Tail;
import contrail.importers.jfr.JfrTail;
import contrail.importers.xtrace.TraceImporter;
import contrail.importers.xtrace.TraceTail;
import contrail.model.Recording;
import contrail.model.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a growing flight recording, a JVM's repository with any thread dumps in it, or a growing trace log, and gives
 * snapshots of the last minutes. Its methods are slow, may be called on any thread, and wait for each other. Interrupting
 * one cancels it, and the next poll makes up for that.
 */
public final class Follower implements AutoCloseable {
    private final Path path;
    private final String name;
    private final Duration window;
    private final Scratch scratch = new Scratch();
    private @Nullable Tail tail;
    private List<Input> dumpFiles = List.of();
    private List<Recording> dumps = List.of();
    private boolean hasNews;
    private boolean closed;

    /** Reads nothing yet. The path need not exist yet. */
    public Follower(Path path, Duration window) {
        this(path, Unpacker.nameOf(path), window);
    }

    /** The snapshots of a flight recording get this name. */
    public Follower(Path path, String name, Duration window) {
        this.name = name;
        this.path = path;
        this.window = window;
    }

    /**
     * Returns a new snapshot, or nothing if nothing has arrived since the last. A source that has vanished gives nothing,
     * and what had arrived stays. When another JVM's recording takes its place, the snapshots are of that one.
     */
    public synchronized Optional<Workspace> poll() throws IOException {
        if (closed) {
            return Optional.empty();
        }
        FollowedFiles files = FollowedFiles.of(path);
        if (tail == null) {
            tail = tailFor(files);
        }
        if (tail == null) {
            return Optional.empty();
        }
        hasNews |= tail.advance(isTraceLog() ? files.others() : files.recordings());
        if (!isTraceLog()) {
            readDumps(files.others());
        }
        Optional<Workspace> snapshot = hasNews ? tail.snapshot().map(this::withDumps) : Optional.empty();
        hasNews = false;
        return snapshot;
    }

    /** Whether the source has turned out to be a trace log, so that {@link #writeTo} writes text. */
    public synchronized boolean isTraceLog() {
        return tail instanceof TraceTail;
    }

    /**
     * Writes what the last poll held, as a finished {@code .jfr} or as a trace log. Chunks are written whole, so the file may
     * begin before the snapshot does. Thread dumps in files of their own are not a part of it.
     */
    public synchronized void writeTo(OutputStream out) throws IOException {
        if (tail == null || closed) {
            throw new IOException(closed ? "it is no longer followed" : "nothing has arrived yet");
        }
        tail.writeTo(out);
    }

    /** Removes the temporary files. Snapshots stay usable. */
    @Override
    public synchronized void close() {
        closed = true;
        if (tail != null) {
            tail.close();
        }
        tail = null;
        scratch.close();
    }

    private @Nullable Tail tailFor(FollowedFiles files) throws IOException {
        if (!files.recordings().isEmpty()) {
            return new JfrTail(path, name, window, scratch);
        }
        boolean isLog = !Files.isDirectory(path)
                && !files.others().isEmpty()
                && TraceImporter.holdsTracepoint(files.others().getFirst());
        return isLog ? new TraceTail(window, scratch) : null;
    }

    /** The dumps are read again only when their files change. Their age is counted from the latest. */
    private void readDumps(List<Input> others) {
        Instant latest = others.stream()
                .map(Input::modified)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        List<Input> recent = others.stream()
                .filter(file -> !file.modified().isBefore(latest.minus(window)))
                .toList();
        if (recent.isEmpty() || recent.equals(dumpFiles)) {
            return;
        }
        LoadRequest request = LoadRequest.of(recent.stream().map(Input::content).toList());
        dumps = Importers.load(request, List.of(DumpFormat::new)).recordings();
        dumpFiles = recent;
        hasNews = true;
    }

    private Workspace withDumps(Recording recording) {
        if (isTraceLog()) {
            return Workspace.arrange(List.of(recording)).getFirst();
        }
        List<Workspace.Part> placed = dumps.stream()
                .flatMap(series -> Workspace.Part.beside(series, recording).stream())
                .filter(series -> series.recording().span().endNanos() + series.shiftNanos()
                        >= recording.span().startNanos())
                .toList();
        return new Workspace(recording, placed, List.of());
    }

    /**
     * The files of a followed path at one moment.
     *
     * @param recordings those that begin as a flight recording does
     * @param others the rest, such as a trace log or thread dumps
     */
    private record FollowedFiles(List<Input> recordings, List<Input> others) {
        /** A folder without chunks of its own stands for the repository in it that was changed last, as a JVM makes one there. */
        static FollowedFiles of(Path path) throws IOException {
            if (!Files.isDirectory(path)) {
                return sort(List.of(path));
            }
            List<Path> children = children(path);
            FollowedFiles own = sort(children);
            if (!own.recordings.isEmpty()) {
                return own;
            }
            Optional<Path> latest = children.stream()
                    .filter(Files::isDirectory)
                    .max(Comparator.comparingLong(folder -> folder.toFile().lastModified()));
            return latest.isEmpty() ? own : new FollowedFiles(sort(children(latest.get())).recordings, own.others);
        }

        private static List<Path> children(Path folder) throws IOException {
            try {
                return Unpacker.children(folder);
            } catch (NoSuchFileException e) {
                return List.of();
            }
        }

        private static FollowedFiles sort(List<Path> paths) throws IOException {
            FollowedFiles files = new FollowedFiles(new ArrayList<>(), new ArrayList<>());
            for (Path path : paths) {
                files.add(path);
            }
            return files;
        }

        private void add(Path path) throws IOException {
            try {
                BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
                Input input = Input.of(path, file, false);
                if (file.isRegularFile() && file.size() >= Integer.BYTES) {
                    (input.magic().equals(Input.JFR_MAGIC) ? recordings : others).add(input);
                }
            } catch (NoSuchFileException e) {
                // Files come and go while they are followed, so one that is missing is left out.
            }
        }
    }
}
