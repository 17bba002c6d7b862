package contrail.importers.jfr;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.Problem;
import contrail.model.data.table.SymbolMove;
import contrail.model.data.table.Symbols;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The decoded chunks of one run that a {@link JfrTail} holds. Each has a temporary file of its own. */
final class HeldChunks {
    private static final String JVM_INFORMATION = "jdk.JVMInformation";

    /** What a chunk is known by while it grows, and in whichever file it turns up. */
    private record Start(long nanos, long ticks) {
        static Start of(Chunk chunk) {
            return new Start(chunk.startNanos(), chunk.header().startTicks());
        }
    }

    private record Held(ChunkData data, List<Problem> problems, long endNanos) {}

    private final NavigableMap<Start, Held> held =
            new TreeMap<>(Comparator.comparingLong(Start::nanos).thenComparingLong(Start::ticks));
    private Symbols symbols = new Symbols();
    /** What is left of the last dropped chunk that described the JVM. OpenJ9 does so only in its first. */
    private @Nullable ChunkData description;

    private long bytesDroppedFromSymbols;

    /** The symbols that further chunks are to be decoded with. */
    Symbols symbols() {
        return symbols;
    }

    boolean isEmpty() {
        return held.isEmpty();
    }

    /** Whether at least as much of this chunk is held as its header declares. */
    boolean has(Chunk chunk) {
        Held known = held.get(Start.of(chunk));
        return known != null && known.data.chunk().length() >= chunk.header().size();
    }

    /** Adds a chunk, in place of a shorter state of itself. */
    void put(ChunkData data, List<Problem> problems) throws IOException {
        Held before = held.put(
                Start.of(data.chunk()),
                new Held(data, problems, RunRecording.span(data).endNanos()));
        if (before != null) {
            deleteFile(before.data);
        }
    }

    long endNanos() {
        return held.values().stream().mapToLong(Held::endNanos).max().orElseThrow();
    }

    /** Drops the chunks of every run but that of this chunk. */
    void keepRunOf(ChunkData latest) throws IOException {
        List<ChunkData> all = Stream.concat(
                        Stream.ofNullable(description), held.values().stream().map(Held::data))
                .toList();
        for (List<ChunkData> run : RunGrouping.group(all)) {
            if (!run.contains(latest)) {
                for (ChunkData data : run) {
                    drop(data);
                    deleteFile(data);
                }
            }
        }
    }

    /** Drops the chunks that end before this time, and then the oldest ones while the rest have more bytes than given. */
    void dropOld(long nanos, long mostBytes) throws IOException {
        long bytes = bytes();
        while (held.size() > 1) {
            Held oldest = held.firstEntry().getValue();
            if (oldest.endNanos >= nanos && bytes <= mostBytes) {
                break;
            }
            bytes -= oldest.data.chunk().length();
            drop(oldest.data);
            keepDescription(oldest.data);
        }
        // Renewing costs as much as all that is held, so it waits until a like amount has gone.
        if (bytesDroppedFromSymbols > bytes / 2) {
            renewSymbols();
        }
    }

    /** Returns a recording of the time from the given one on. */
    Recording recording(String name, Path path, long fromNanos, List<Problem> losses) {
        List<ChunkData> chunks = new ArrayList<>();
        List<Problem> problems = new ArrayList<>(losses);
        for (Held chunk : held.values()) {
            // OpenJ9's chunks are short, and some of their times are not on the wall clock yet.
            boolean isCut = chunk.data.chunk().startNanos() < fromNanos
                    && !chunk.data.chunk().openJ9();
            chunks.add(isCut ? ChunkParts.since(chunk.data, fromNanos) : ChunkParts.copy(chunk.data));
            problems.addAll(chunk.problems);
        }
        ChunkData oldest = chunks.getFirst();
        long oldestStart = RunRecording.span(oldest).startNanos();
        long start = oldest.chunk().openJ9() ? oldestStart : Math.max(fromNanos, oldestStart);
        if (description != null) {
            chunks.addFirst(ChunkParts.description(description, type -> !holds(type)));
        }
        return new RunRecording(name, List.of(path), problems, List.of()).of(chunks, null, start);
    }

    void writeTo(OutputStream out) throws IOException {
        if (description != null && !holds(JVM_INFORMATION)) {
            Files.copy(description.chunk().input().content(), out);
        }
        for (Held chunk : held.values()) {
            Cancellation.check();
            Files.copy(chunk.data.chunk().input().content(), out);
        }
    }

    private boolean holds(String type) {
        return held.values().stream().anyMatch(chunk -> chunk.data.tables().containsKey(type));
    }

    private long bytes() {
        return held.values().stream()
                .mapToLong(chunk -> chunk.data.chunk().length())
                .sum();
    }

    private void drop(ChunkData data) {
        held.remove(Start.of(data.chunk()));
        bytesDroppedFromSymbols += data.chunk().length();
        if (data.equals(description)) {
            description = null;
        }
    }

    private void keepDescription(ChunkData dropped) throws IOException {
        if (dropped.first(JVM_INFORMATION).isEmpty()) {
            deleteFile(dropped);
            return;
        }
        if (description != null) {
            deleteFile(description);
        }
        description = ChunkParts.description(dropped, _ -> true);
    }

    /** Snapshots that were given out keep the old symbols, which nothing is added to any more. */
    private void renewSymbols() {
        SymbolMove move = new SymbolMove(symbols);
        held.replaceAll((_, chunk) -> new Held(ChunkParts.moved(chunk.data, move), chunk.problems, chunk.endNanos));
        if (description != null) {
            description = ChunkParts.moved(description, move);
        }
        symbols.seal();
        symbols = move.target();
        bytesDroppedFromSymbols = 0;
    }

    private static void deleteFile(ChunkData data) throws IOException {
        Files.deleteIfExists(data.chunk().input().content());
    }
}
