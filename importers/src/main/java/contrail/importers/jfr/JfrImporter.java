package contrail.importers.jfr;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.importers.files.HeapAdvice;
import contrail.importers.files.Input;
import contrail.importers.files.Unpacker;
import contrail.importers.format.Load;
import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.table.SymbolMove;
import contrail.model.data.table.Symbols;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the flight recordings among the files of one path, and makes a recording of each JVM run. */
final class JfrImporter {
    /** The heap that is enough for a byte of any chunk, at the peak of a load and its analyses. */
    private static final double HEAP_PER_BYTE = 1.6;

    /** The heap that a byte of chunk needs if it is kept as tightly as can be. With this much, a load is tried. */
    private static final double LEAST_HEAP_PER_BYTE = 0.6;

    private static final long BASE_HEAP_BYTES = 24L << 20;
    private static final long LEAST_BYTES_PER_CHUNK = 4096;
    /** OpenJ9 repeats about this much metadata in every chunk, and it is not kept. */
    private static final long OPENJ9_METADATA_BYTES = 90_000;

    /** The rest of a load is the merging of chunks. */
    private static final double SHARE_OF_DECODING = 0.9;
    /** A JVM flushes about once a second. A file that stays the same for this long after a change is not being written. */
    private static final Duration SILENCE = Duration.ofMillis(2500);
    /** A chunk whose last flush is older than this is not watched, however new its file is. */
    private static final Duration STALE = Duration.ofSeconds(10);

    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    private final Load load;
    private final List<Path> paths = new ArrayList<>();
    private final List<Chunk> chunks = new ArrayList<>();

    /** When each chunk began, by both of its clocks. */
    private final Set<List<Long>> starts = new HashSet<>();

    private final Map<Input, List<Problem>> problemsByInput = new LinkedHashMap<>();
    /** The files that are still being written. */
    private final Set<Input> growing = new HashSet<>();

    JfrImporter(Load load) {
        this.load = load;
    }

    /** Takes the file if there is a chunk anywhere in it. */
    boolean add(Input input) throws IOException {
        List<Problem> gaps = new ArrayList<>();
        boolean found = chunks.addAll(ChunkScan.from(input, 0, gaps));
        if (found) {
            problemsByInput.put(input, gaps);
        }
        return found;
    }

    /** Names the file or folder that the inputs came from. */
    void setPath(Path path) {
        paths.add(path);
        chunks.stream()
                .filter(chunk -> !chunk.legacy() && !chunk.openJ9())
                .forEach(chunk ->
                        starts.add(List.of(chunk.startNanos(), chunk.header().startTicks())));
    }

    boolean sharesChunkWith(JfrImporter other) {
        return !Collections.disjoint(starts, other.starts);
    }

    void takeOver(JfrImporter earlier) {
        paths.addAll(0, earlier.paths);
        chunks.addAll(0, earlier.chunks);
        starts.addAll(earlier.starts);
        problemsByInput.putAll(earlier.problemsByInput);
    }

    String name() {
        return Unpacker.nameOf(paths.getFirst()) + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
    }

    /** Adds the recordings to the load. */
    void read() throws IOException {
        chunks.removeIf(chunk -> load.chunksToSkip().contains(chunk.startNanos()));
        if (chunks.isEmpty()) {
            return;
        }
        Path path = paths.getFirst();
        DoubleConsumer progress = load.startReading(
                problemsByInput.keySet().stream().mapToLong(Input::size).sum());
        List<Chunk> distinct = ChunkScan.withoutRepeats(chunks);
        TimeRange span = Chunk.spanOf(distinct);
        // Only a file that may be too large is loaded in part.
        List<Chunk> wanted = spareBytes(distinct, HEAP_PER_BYTE) > 0
                ? distinct
                : load.wantedPartOf(span).map(part -> chunksIn(distinct, part)).orElse(distinct);
        if (spareBytes(wanted, LEAST_HEAP_PER_BYTE) <= 0) {
            refuse(path, wanted, span);
            return;
        }
        try {
            Symbols symbols = new Symbols();
            List<ChunkData> decoded = decode(path, wanted, symbols, progress);
            boolean isPart = wanted.size() < distinct.size();
            if (isPart) {
                decoded.addAll(waitsWrittenLater(distinct, wanted, symbols));
                problemsByInput
                        .keySet()
                        .forEach(input ->
                                load.ledger().readInPart(input.name(), "Only the time range asked for is loaded."));
            }
            List<List<ChunkData>> runs = RunGrouping.group(ChunkClocks.mended(decoded, this::report));
            List<Recording> recordings = recordings(runs, notes(distinct, wanted), isPart ? span : null);
            symbols.seal();
            recordings.forEach(load::add);
        } catch (OutOfMemoryError e) {
            refuse(path, wanted, span);
        }
    }

    /** A wait is written when it ends. So the later chunks are read one by one, for the events that began in the loaded time. */
    private List<ChunkData> waitsWrittenLater(List<Chunk> all, List<Chunk> wanted, Symbols symbols) {
        if (wanted.isEmpty()) {
            return List.of();
        }
        long loadedUntil = Chunk.spanOf(wanted).endNanos();
        List<ChunkData> parts = new ArrayList<>();
        for (Chunk chunk : all) {
            if (chunk.startNanos() >= wanted.getLast().startNanos() && !wanted.contains(chunk)) {
                Symbols own = new Symbols();
                if (new ChunkDecoder(load.scratch(), own)
                                .decodeAll(List.of(chunk), _ -> {})
                                .getFirst()
                                .data()
                        instanceof ChunkData data) {
                    parts.add(ChunkParts.moved(ChunkParts.underWayAt(data, loadedUntil), new SymbolMove(own, symbols)));
                }
            }
        }
        return parts;
    }

    private void report(Chunk chunk, String what) {
        requireNonNull(problemsByInput.get(chunk.input())).add(chunk.problem(what));
    }

    /** Returns how many more bytes of chunks than these the heap has room for. */
    private static long spareBytes(List<Chunk> chunks, double heapPerByte) {
        long bytes = 0;
        for (Chunk chunk : chunks) {
            long kept = chunk.length() - (chunk.openJ9() ? OPENJ9_METADATA_BYTES : 0);
            bytes += Math.max(LEAST_BYTES_PER_CHUNK, kept);
        }
        return (long) ((Runtime.getRuntime().maxMemory() - BASE_HEAP_BYTES) / heapPerByte) - bytes;
    }

    private void refuse(Path path, List<Chunk> wanted, TimeRange span) {
        long bytes = Chunk.bytesOf(wanted);
        String shortage = HeapAdvice.shortage((long) (1.5 * HEAP_PER_BYTE * bytes));
        String covers = span.lengthNanos() > 0 ? " (it covers " + Units.duration(span.lengthNanos()) + ")" : "";
        load.refuseWhole(
                path,
                span,
                "Its " + Units.bytes(bytes) + " of events need " + shortage + ", or load a part with --from and --to"
                        + covers + ".");
    }

    private static List<Chunk> chunksIn(List<Chunk> chunks, TimeRange range) {
        List<Chunk> sorted = chunks.stream()
                .sorted(Comparator.comparingLong(Chunk::startNanos))
                .toList();
        return IntStream.range(0, sorted.size())
                .filter(i -> isNeeded(sorted, i, range))
                .mapToObj(sorted::get)
                .toList();
    }

    private static boolean isNeeded(List<Chunk> sorted, int index, TimeRange range) {
        Chunk chunk = sorted.get(index);
        if (chunk.header().durationNanos() > 0) {
            return range.touches(chunk.startNanos(), chunk.endNanos());
        }
        // Only the first of OpenJ9's chunks describes the JVM, and a legacy chunk does not say when it was written.
        if (index == 0 || chunk.legacy()) {
            return true;
        }
        // A chunk without a duration may hold anything between the starts of its neighbours.
        long latest = index + 1 < sorted.size() ? sorted.get(index + 1).startNanos() : Long.MAX_VALUE;
        return range.touches(sorted.get(index - 1).startNanos(), latest);
    }

    private List<String> notes(List<Chunk> distinct, List<Chunk> wanted) {
        List<String> notes = new ArrayList<>();
        if (distinct.size() < chunks.size()) {
            notes.add("Read only once: " + Units.count(chunks.size() - distinct.size(), "repeated chunk") + ".");
        }
        if (wanted.size() < distinct.size()) {
            notes.add("Only " + wanted.size() + " of " + distinct.size()
                    + " chunks are loaded, for the time range asked for.");
        }
        return notes;
    }

    private List<ChunkData> decode(Path path, List<Chunk> wanted, Symbols symbols, DoubleConsumer progress) {
        Map<Chunk, List<Problem>> losses = new HashMap<>();
        List<ChunkData> decoded = new ArrayList<>();
        ChunkSteps steps = new ChunkSteps(load, path, wanted);
        // A partial recording stays in the window, with its analyses, until the next one is there.
        long spareBytes = spareBytes(wanted, HEAP_PER_BYTE) / 2;
        for (ChunkDecoder.Result result :
                steps.decode(symbols, spareBytes, share -> progress.accept(SHARE_OF_DECODING * share))) {
            losses.put(
                    result.chunk(),
                    isStillWritten(result.chunk()) ? noteGrowing(result, wanted.size()) : result.problems());
            if (result.data() != null) {
                decoded.add(result.data());
            }
        }
        for (Chunk chunk : chunks) {
            requireNonNull(problemsByInput.get(chunk.input())).addAll(losses.getOrDefault(chunk, List.of()));
        }
        return decoded;
    }

    /** Returns the problems of a chunk that is still being written. That it breaks off is none, if anything can be shown. */
    private List<Problem> noteGrowing(ChunkDecoder.Result result, int chunkCount) {
        Input input = result.chunk().input();
        growing.add(input);
        if (result.data() == null && chunkCount == 1) {
            return List.of(new Problem(input.name(), "It is still being written, and nothing is flushed yet."));
        }
        return result.problems().stream()
                .filter(problem -> problem.cause() == Problem.Cause.CONTRAIL)
                .toList();
    }

    /** Each problem goes to the first run that its file is part of, or else to the load. */
    private List<Recording> recordings(List<List<ChunkData>> runs, List<String> notes, @Nullable TimeRange wholeSpan) {
        boolean isOneRun = runs.size() == 1;
        List<Recording> recordings = new ArrayList<>();
        for (List<ChunkData> run : runs) {
            List<Input> inputs =
                    run.stream().map(data -> data.chunk().input()).distinct().toList();
            List<Problem> problems = new ArrayList<>();
            for (Input input : isOneRun ? List.copyOf(problemsByInput.keySet()) : inputs) {
                problems.addAll(requireNonNullElse(problemsByInput.remove(input), List.of()));
            }
            String name = inputs.size() == 1 ? inputs.getFirst().name() : name();
            List<Path> files = inputs.size() == 1 ? List.of(inputs.getFirst().origin()) : List.copyOf(paths);
            List<String> runNotes = new ArrayList<>(notes);
            if (growing.stream().anyMatch(input -> isOneRun || inputs.contains(input))) {
                runNotes.add(Origin.STILL_WRITTEN);
            }
            recordings.add(new RunRecording(name, files, problems, runNotes).of(run, isOneRun ? wholeSpan : null));
        }
        problemsByInput.values().forEach(problems -> problems.forEach(load::add));
        return recordings;
    }

    /** Whether the chunk's file is seen to grow. If it was flushed a moment ago, this waits for the next flush. */
    private static boolean isStillWritten(Chunk chunk) {
        Input input = chunk.input();
        boolean isLastInFile = chunk.offset() + chunk.length() == input.size();
        if (chunk.isWhole() || chunk.legacy() || !isLastInFile) {
            return false;
        }
        Instant now = Instant.now();
        boolean isFresh = !chunk.header().isFinished()
                && Duration.between(EpochNanos.toInstant(chunk.endNanos()), now)
                                .abs()
                                .compareTo(STALE)
                        < 0;
        Instant lastChange = input.modified().isAfter(now) ? now : input.modified();
        while (!hasGrown(input) && isFresh && Instant.now().isBefore(lastChange.plus(SILENCE))) {
            Cancellation.check();
            LockSupport.parkNanos(LOOK_NANOS);
        }
        return hasGrown(input);
    }

    private static boolean hasGrown(Input input) {
        return input.content().toFile().length() > input.size();
    }
}
