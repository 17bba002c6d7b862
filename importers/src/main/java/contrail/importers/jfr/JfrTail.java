package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.format.Tail;
import contrail.model.Recording;
import contrail.model.data.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The last minutes of a growing flight recording or repository. A finished chunk is decoded once. */
public final class JfrTail implements Tail {
    /** The chunks held may have this share of the heap's size. Two snapshots and their analyses must fit beside them. */
    private static final int HEAP_PER_HELD_BYTE = 6;

    private final Path path;
    private final String name;
    private final long windowNanos;
    private final long mostBytes = Runtime.getRuntime().maxMemory() / HEAP_PER_HELD_BYTE;
    private final Scratch scratch;
    private final ChunkWatch watch = new ChunkWatch();
    private final HeldChunks held = new HeldChunks();
    /** Why chunks could not be read at all, by their start. */
    private final NavigableMap<Long, List<Problem>> losses = new TreeMap<>();

    /** The path is the file or folder that is followed. */
    public JfrTail(Path path, String name, Duration window, Scratch scratch) {
        this.name = name;
        this.path = path;
        this.windowNanos = window.toNanos();
        this.scratch = scratch;
    }

    @Override
    public boolean advance(List<Input> files) throws IOException {
        List<Chunk> pending = watch.pending(files).stream()
                .filter(chunk -> !chunk.legacy())
                .sorted(Comparator.comparingLong(Chunk::startNanos))
                .toList();
        List<Chunk> copies = new ArrayList<>();
        List<Chunk> done = new ArrayList<>(pending);
        for (Chunk chunk : inWindow(pending)) {
            if (!held.has(chunk)) {
                FlushedChunk.copy(chunk, scratch).ifPresentOrElse(copies::add, () -> done.remove(chunk));
            }
        }
        boolean isNew = !copies.isEmpty() && decode(copies);
        done.forEach(watch::done);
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
            long end = chunk.durationNanos() > 0 ? chunk.endNanos() : nextStart;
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
}
