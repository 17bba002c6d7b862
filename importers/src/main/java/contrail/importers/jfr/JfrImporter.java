package contrail.importers.jfr;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.importers.files.Failures;
import contrail.importers.files.Heap;
import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.Unpacker;
import contrail.model.Problem;
import contrail.model.Recording;
import contrail.model.TimeBound;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.table.Symbols;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the flight recordings among some files. Chunks are decoded in parallel, each by itself. */
public final class JfrImporter {
    /** The heap that a byte of chunk needs at the peak of a load and its analyses, with room for the collector. */
    private static final double HEAP_PER_BYTE = 1.6;

    private static final long BASE_HEAP_BYTES = 24L << 20;

    /** The chunks would not fit in the heap. */
    public static final class TooLarge extends Exception {
        private static final long serialVersionUID = 1;

        private final transient TimeRange span;

        TooLarge(long bytes, TimeRange span) {
            super("Its " + Units.bytes(bytes) + " of events need " + Heap.shortage((long) (1.5 * HEAP_PER_BYTE * bytes))
                    + ", or load a part with --from and --to"
                    + (span.lengthNanos() > 0 ? " (it covers " + Units.duration(span.lengthNanos()) + ")." : "."));
            this.span = span;
        }

        public TimeRange span() {
            return span;
        }
    }

    private final Scratch scratch;
    private final List<Problem> problems;
    private final Symbols symbols = new Symbols();
    private final Map<Chunk, Problem> losses = new ConcurrentHashMap<>();
    private final List<Chunk> chunks = new ArrayList<>();
    private final Map<Input, List<Problem>> gaps = new LinkedHashMap<>();

    /** Problems that belong to no recording are added to the list. */
    public JfrImporter(Scratch scratch, List<Problem> problems) {
        this.scratch = scratch;
        this.problems = problems;
    }

    /** Takes the file if there is a chunk anywhere in it. */
    public boolean add(Input input) throws IOException {
        List<Problem> lost = new ArrayList<>();
        boolean found = chunks.addAll(ChunkScan.of(input, lost));
        if (found) {
            gaps.put(input, lost);
        }
        return found;
    }

    /** One recording per JVM run. The path is the file or folder that the inputs came from. */
    public List<Recording> read(Path path, @Nullable TimeBound from, @Nullable TimeBound to, DoubleConsumer progress)
            throws IOException, TooLarge {
        if (chunks.isEmpty()) {
            return List.of();
        }
        List<Chunk> distinct = ChunkScan.withoutRepeats(chunks);
        TimeRange span = distinct.stream()
                .map(chunk -> new TimeRange(chunk.startNanos(), chunk.endNanos()))
                .reduce(TimeRange::union)
                .orElseThrow();
        List<Chunk> wanted = distinct;
        if (!fits(wanted) && (from != null || to != null)) {
            // Only a file that is too large is read in part, since a wait in the range may be written long after it.
            wanted = chunksIn(
                    distinct,
                    TimeRange.between(
                            from == null ? span.startNanos() : from.resolve(span),
                            to == null ? span.endNanos() : to.resolve(span)));
        }
        long bytes = wanted.stream().mapToLong(Chunk::length).sum();
        if (!fits(wanted)) {
            throw new TooLarge(bytes, span);
        }
        List<String> notes = new ArrayList<>();
        if (distinct.size() < chunks.size()) {
            notes.add("Read only once: " + Units.count(chunks.size() - distinct.size(), "repeated chunk") + ".");
        }
        if (wanted.size() < distinct.size()) {
            notes.add("Only " + wanted.size() + " of " + distinct.size()
                    + " chunks are loaded, for the time range asked for.");
        }
        try {
            return recordings(
                    path,
                    Run.group(decode(wanted, bytes, progress)),
                    notes,
                    wanted.size() < distinct.size() ? span : null);
        } catch (OutOfMemoryError e) {
            throw new TooLarge(bytes, span);
        }
    }

    private static boolean fits(List<Chunk> chunks) {
        // OpenJ9 repeats its metadata in every chunk, and that is not kept.
        long bytes = chunks.stream()
                .mapToLong(chunk -> Math.max(1 << 12, chunk.length() - (chunk.openJ9() ? 90_000 : 0)))
                .sum();
        return BASE_HEAP_BYTES + bytes * HEAP_PER_BYTE < Runtime.getRuntime().maxMemory();
    }

    /** A chunk without a duration may hold anything between its neighbours' starts. The first describes an OpenJ9 JVM. */
    private static List<Chunk> chunksIn(List<Chunk> chunks, TimeRange range) {
        List<Chunk> sorted = chunks.stream()
                .sorted(Comparator.comparingLong(Chunk::startNanos))
                .toList();
        return IntStream.range(0, sorted.size())
                .filter(i -> {
                    Chunk chunk = sorted.get(i);
                    return chunk.durationNanos() > 0
                            ? range.touches(chunk.startNanos(), chunk.endNanos())
                            : i == 0
                                    || chunk.legacy()
                                    || range.touches(
                                            sorted.get(i - 1).startNanos(),
                                            i + 1 < sorted.size()
                                                    ? sorted.get(i + 1).startNanos()
                                                    : Long.MAX_VALUE);
                })
                .mapToObj(sorted::get)
                .toList();
    }

    private List<ChunkData> decode(List<Chunk> wanted, long bytes, DoubleConsumer progress) {
        // A chunk's pools take several times its size while it is parsed, so a small heap limits the parallelism.
        long largest = wanted.stream().mapToLong(Chunk::length).max().orElse(1);
        int threads = Math.clamp(
                Runtime.getRuntime().maxMemory() / (16 * largest),
                1,
                Runtime.getRuntime().availableProcessors());
        ExecutorService pool = Executors.newFixedThreadPool(
                threads, Thread.ofPlatform().name("contrail-chunk-", 1).daemon().factory());
        AtomicLong done = new AtomicLong();
        try {
            List<Future<Optional<ChunkData>>> results = wanted.stream()
                    .map(chunk -> pool.submit(() -> {
                        Optional<ChunkData> data = decode(chunk);
                        progress.accept(0.9 * done.addAndGet(chunk.length()) / bytes);
                        return data;
                    }))
                    .toList();
            List<ChunkData> decoded = new ArrayList<>();
            for (Future<Optional<ChunkData>> result : results) {
                result.get().ifPresent(decoded::add);
            }
            return decoded;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof OutOfMemoryError full) {
                throw full;
            }
            throw new IllegalStateException("A chunk could not be decoded", e);
        } finally {
            pool.shutdownNow();
        }
    }

    private Optional<ChunkData> decode(Chunk chunk) {
        try (ChunkCopy copy = new ChunkCopy(chunk, scratch.newFile())) {
            List<String> damage = new ArrayList<>(copy.mend().stream().toList());
            ChunkData data = parse(chunk, copy, damage).finish();
            if (data.badEvents() > 0) {
                damage.add("has " + Units.count(data.badEvents(), "unreadable event") + ", left out");
            }
            if (!damage.isEmpty()) {
                lose(
                        chunk,
                        String.join(", and ", damage)
                                + (chunk.legacy() || chunk.isWhole()
                                        ? ""
                                        : ". What is kept ends at "
                                                + Chunk.time(
                                                        RunRecording.span(data).endNanos())));
            }
            return Optional.of(data);
        } catch (IOException e) {
            lose(chunk, "is lost: " + Failures.describe(e));
        } catch (OutOfMemoryError e) {
            // A damaged count makes a parser ask for a huge array, with the heap nearly empty.
            Runtime runtime = Runtime.getRuntime();
            if (16 * chunk.length() + 2 * (runtime.totalMemory() - runtime.freeMemory()) > runtime.maxMemory()) {
                throw e;
            }
            lose(chunk, "is lost: it declares impossible sizes");
        } catch (RuntimeException | Error e) {
            lose(chunk, "is lost: the parser failed on it (" + e.getClass().getSimpleName() + ")");
        }
        return Optional.empty();
    }

    private ChunkData parse(Chunk chunk, ChunkCopy copy, List<String> damage) throws IOException {
        ChunkData data = new ChunkData(chunk, symbols);
        JdkChunkReader.Outcome outcome =
                chunk.legacy() ? JdkChunkReader.Outcome.REFUSED : new JdkChunkReader(data).read(copy);
        if (outcome == JdkChunkReader.Outcome.REFUSED) {
            JmcChunkReader.read(copy, data);
        } else if (outcome == JdkChunkReader.Outcome.GAVE_UP) {
            damage.add("is too damaged to be read to its end");
        }
        return data;
    }

    private void lose(Chunk chunk, String what) {
        losses.put(chunk, new Problem(chunk.input().name(), chunk.describe() + " " + what + "."));
    }

    private List<Recording> recordings(
            Path path, List<List<ChunkData>> runs, List<String> notes, @Nullable TimeRange wholeSpan) {
        chunks.stream()
                .filter(losses::containsKey)
                .forEach(chunk -> requireNonNull(gaps.get(chunk.input())).add(losses.get(chunk)));
        List<Recording> recordings = new ArrayList<>();
        for (List<ChunkData> run : runs) {
            List<Input> inputs =
                    run.stream().map(data -> data.chunk().input()).distinct().toList();
            List<Problem> own = new ArrayList<>();
            for (Input input : runs.size() == 1 ? List.copyOf(gaps.keySet()) : inputs) {
                own.addAll(requireNonNullElse(gaps.remove(input), List.of()));
            }
            recordings.add(RunRecording.of(
                    inputs.size() == 1 ? inputs.getFirst().name() : Unpacker.nameOf(path),
                    List.of(inputs.size() == 1 ? inputs.getFirst().origin() : path),
                    run,
                    own,
                    notes,
                    runs.size() == 1 ? wholeSpan : null));
        }
        gaps.values().forEach(problems::addAll);
        symbols.seal();
        return recordings;
    }
}
