package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.format.Tail;
import contrail.model.Recording;
import contrail.model.data.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The last minutes of a growing flight recording or repository. A finished chunk is decoded once. */
public final class JfrTail implements Tail {
    /** The chunks held may have this share of the heap's size. Two snapshots and their analyses must fit beside them. */
    private static final int HEAP_PER_HELD_BYTE = 6;

    private static final int HEADER_ATTEMPTS = 20;
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final Path path;
    private final String name;
    private final long windowNanos;
    private final long mostBytes = Runtime.getRuntime().maxMemory() / HEAP_PER_HELD_BYTE;
    private final Scratch scratch;
    private final HeldChunks held = new HeldChunks();
    /** Why chunks could not be read at all, by their start. */
    private final NavigableMap<Long, List<Problem>> losses = new TreeMap<>();
    /** The last finished chunk that was dealt with in each file. */
    private final Map<Path, Chunk> lastDone = new HashMap<>();

    /** The path is the file or folder that is followed. */
    public JfrTail(Path path, String name, Duration window, Scratch scratch) {
        this.name = name;
        this.path = path;
        this.windowNanos = window.toNanos();
        this.scratch = scratch;
    }

    @Override
    public boolean advance(List<Input> files) throws IOException {
        List<Chunk> pending = pending(files).stream()
                .filter(chunk -> !chunk.legacy())
                .sorted(Comparator.comparingLong(Chunk::startNanos))
                .toList();
        List<Chunk> copies = new ArrayList<>();
        List<Chunk> done = new ArrayList<>(pending);
        for (Chunk chunk : inWindow(pending)) {
            if (!held.has(chunk)) {
                copyFlushed(chunk).ifPresentOrElse(copies::add, () -> done.remove(chunk));
            }
        }
        boolean isNew = !copies.isEmpty() && decode(copies);
        done.forEach(this::markDone);
        return isNew;
    }

    @Override
    public Optional<Recording> snapshot() {
        if (held.isEmpty()) {
            return Optional.empty();
        }
        List<Problem> problems = losses.values().stream().flatMap(List::stream).toList();
        return Optional.of(held.recording(name, path, held.endNanos() - windowNanos, problems));
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        held.writeTo(out);
    }

    /** Leaves out the chunks that would be dropped at once. OpenJ9's first stays, since only it describes the JVM. */
    private List<Chunk> inWindow(List<Chunk> sorted) {
        long from = sorted.stream().mapToLong(Chunk::endNanos).max().orElse(0) - windowNanos;
        List<Chunk> wanted = new ArrayList<>();
        long bytes = 0;
        long nextStart = Long.MAX_VALUE;
        for (Chunk chunk : sorted.reversed()) {
            // A chunk without a duration may reach as far as the next one.
            long end = chunk.header().durationNanos() > 0 ? chunk.endNanos() : nextStart;
            boolean describesJvm = chunk.openJ9() && chunk.equals(sorted.getFirst());
            if (describesJvm || (end >= from && bytes <= mostBytes)) {
                wanted.add(chunk);
                bytes += chunk.length();
            }
            nextStart = chunk.startNanos();
        }
        return wanted.reversed();
    }

    private boolean decode(List<Chunk> copies) throws IOException {
        ChunkData latest = null;
        for (ChunkDecoder.Result result : new ChunkDecoder(scratch, held.symbols()).decodeAll(copies, _ -> {})) {
            if (result.data() == null) {
                losses.put(result.chunk().startNanos(), result.problems());
                Files.delete(result.chunk().input().content());
            } else {
                losses.remove(result.chunk().startNanos());
                held.put(result.data(), result.problems());
                latest = result.data();
            }
        }
        if (latest != null) {
            held.keepRunOf(latest);
            held.dropOld(held.endNanos() - windowNanos, mostBytes);
        }
        losses.headMap(copies.getLast().startNanos() - windowNanos).clear();
        return !held.isEmpty();
    }

    /**
     * Copies a chunk that a JVM may be writing to. The copy ends at the last flush, and is marked as finished. The
     * result is empty if nothing is flushed yet, or if the file has changed under it.
     */
    private Optional<Chunk> copyFlushed(Chunk chunk) throws IOException {
        Input source = chunk.input();
        try (FileChannel file = FileChannel.open(source.content())) {
            ChunkHeader header = steadyHeader(file, chunk.offset());
            if (header == null || !isFlushed(header, chunk, file.size())) {
                return Optional.empty();
            }
            Path path = scratch.newFile();

            try (OutputStream out = Scratch.write(path)) {
                out.write(header.withState(ChunkHeader.FINISHED).toArray());
                file.position(chunk.offset() + ChunkHeader.BYTES);
                IOUtils.copyLarge(Channels.newInputStream(file), out, 0, header.size() - ChunkHeader.BYTES);
            }
            Optional<Chunk> copied =
                    Chunk.in(source.withContent(path)).stream().findFirst().filter(Chunk::isWhole);
            if (copied.isEmpty()) {
                Files.delete(path);
            }
            return copied;
        } catch (NoSuchFileException e) {
            // The JVM has removed it from its repository since it was listed.
            return Optional.empty();
        }
    }

    /** A header counts only if it reads the same twice, since the JVM writes its fields one by one. */
    private static @Nullable ChunkHeader steadyHeader(FileChannel file, long offset) throws IOException {
        for (int attempt = 0; attempt < HEADER_ATTEMPTS; attempt++) {
            ChunkHeader header = ChunkHeader.read(file, offset);
            if (header.state() != ChunkHeader.BEING_UPDATED && header.equals(ChunkHeader.read(file, offset))) {
                return header;
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
        return null;
    }

    private static boolean isFlushed(ChunkHeader header, Chunk chunk, long fileSize) {
        return header.startNanos() == chunk.startNanos()
                && header.metadataAt() > 0
                && header.poolsAt() > 0
                && header.size() > ChunkHeader.BYTES
                && header.size() <= fileSize - chunk.offset();
    }

    /** Returns the chunks that are not done yet. A file that was cut or replaced is looked at from its start. */
    private List<Chunk> pending(List<Input> files) throws IOException {
        lastDone.keySet().retainAll(files.stream().map(Input::content).collect(Collectors.toSet()));
        List<Chunk> pending = new ArrayList<>();
        for (Input file : files) {
            try {
                pending.addAll(pendingIn(file));
            } catch (NoSuchFileException e) {
                // The JVM has removed it from its repository since it was listed.
                lastDone.remove(file.content());
            }
        }
        return pending;
    }

    /** Notes that a chunk, and those before it in its file, need not be looked at again. One that may grow is not noted. */
    private void markDone(Chunk chunk) {
        if (chunk.isWhole()) {
            lastDone.merge(chunk.input().content(), chunk, (one, other) -> one.offset() > other.offset() ? one : other);
        }
    }

    private List<Chunk> pendingIn(Input file) throws IOException {
        Chunk last = lastDone.get(file.content());
        if (last != null) {
            List<Chunk> rest = ChunkScan.from(file, last.offset(), new ArrayList<>());
            if (!rest.isEmpty() && isSame(rest.getFirst(), last)) {
                return rest.subList(1, rest.size());
            }
            lastDone.remove(file.content());
        }
        return Chunk.in(file);
    }

    private static boolean isSame(Chunk one, Chunk other) {
        return one.offset() == other.offset()
                && one.startNanos() == other.startNanos()
                && one.length() == other.length();
    }
}
