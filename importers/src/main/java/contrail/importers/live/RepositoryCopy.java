package contrail.importers.live;

import contrail.importers.jfr.ChunkHeader;
import contrail.model.data.EpochNanos;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies what is new in a JVM's repository, from a given time on. It only reads there. */
final class RepositoryCopy implements Closeable {
    /** A chunk that has not been copied to its end. Being open, it can be read even after the JVM has deleted it. */
    private static final class Source {
        private final FileChannel file;
        private final boolean isFirst;
        private ChunkFolder.@Nullable Growing copy;

        Source(FileChannel file, boolean isFirst) {
            this.file = file;
            this.isFirst = isFirst;
        }
    }

    private final Path repository;
    private final ChunkFolder folder;
    private final long fromNanos;

    /** The chunk that our recording began in. It reaches further back if the JVM had a recording in memory, whose data it took. */
    private final Optional<Path> first;

    private final Set<Path> seen = new HashSet<>();
    private final List<Source> unfinished = new ArrayList<>();
    private boolean closed;

    RepositoryCopy(Path repository, ChunkFolder folder, Instant from) throws IOException {
        if (!Files.isReadable(repository)) {
            throw new IOException("The JVM's repository " + repository + " cannot be read from here. Use JMX.");
        }
        this.repository = repository;
        this.folder = folder;
        fromNanos = EpochNanos.of(from);
        try (Stream<Path> files = Files.list(repository)) {
            first = files.filter(file -> file.toString().endsWith(".jfr")).max(Comparator.naturalOrder());
        }
    }

    synchronized void copy() throws IOException {
        if (closed) {
            return;
        }
        openNewChunks();
        for (Source source : List.copyOf(unfinished)) {
            if (copyToEnd(source)) {
                source.file.close();
                unfinished.remove(source);
            }
        }
    }

    private void openNewChunks() throws IOException {
        try (Stream<Path> files = Files.list(repository)) {
            List<Path> chunks = files.filter(file -> file.toString().endsWith(".jfr"))
                    .sorted()
                    .toList();
            seen.retainAll(new HashSet<>(chunks));
            for (Path chunk : chunks) {
                // JDK 11 holds the name with an empty file, and replaces that when the chunk is finished.
                if (!seen.contains(chunk) && Files.size(chunk) >= ChunkHeader.BYTES) {
                    unfinished.add(new Source(
                            FileChannel.open(chunk, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS),
                            first.equals(Optional.of(chunk))));
                    seen.add(chunk);
                }
            }
        } catch (NoSuchFileException e) {
            // The JVM deletes chunks that have grown old, and the whole repository when it exits.
        }
    }

    /** Returns whether nothing more will come from the chunk. */
    private boolean copyToEnd(Source source) throws IOException {
        ChunkHeader header = ChunkHeader.read(source.file, 0);
        boolean steady = header.equals(ChunkHeader.read(source.file, 0));
        if (!steady || !header.isReadable() || header.size() > source.file.size()) {
            return false;
        }
        if (header.startNanos() < fromNanos && !source.isFirst) {
            return true;
        }
        if (source.copy == null) {
            source.copy = folder.begin();
        }
        if (header.size() > source.copy.size() || header.isFinished()) {
            source.copy.append(source.file, header.size());
            source.copy.publish(header);
        }
        return header.isFinished();
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        for (Source source : unfinished) {
            source.file.close();
        }
        unfinished.clear();
    }
}
