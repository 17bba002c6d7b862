package contrail.importers.jfr;

import contrail.importers.files.Failures;
import contrail.importers.files.Faults;
import contrail.importers.files.HeapAdvice;
import contrail.importers.files.Scratch;
import contrail.importers.files.TemporaryFolderException;
import contrail.model.Cancellation;
import contrail.model.data.Parallel;
import contrail.model.data.Problem;
import contrail.model.data.table.Symbols;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Decodes chunks in parallel. Small ones are read together first, and each by itself after a failure, which so costs one chunk at most. */
record ChunkDecoder(Scratch scratch, Symbols symbols) {
    /** A chunk's constant pools take up to this many times its size while it is parsed. */
    private static final long PARSING_HEAP_PER_BYTE = 16;

    /** A larger chunk takes so long that its metadata does not count. */
    private static final long SMALL_CHUNK_BYTES = 1 << 20;

    private static final long MOST_BATCH_BYTES = 8 << 20;

    /** With several batches each, the processors finish at about the same time. */
    private static final int BATCHES_PER_PROCESSOR = 4;

    /** The data is null if the whole chunk is lost. */
    record Result(Chunk chunk, @Nullable ChunkData data, List<Problem> problems) {}

    /** Returns a result for each chunk, in their order. */
    List<Result> decodeAll(List<Chunk> chunks, DoubleConsumer progress) {
        long bytes = Chunk.bytesOf(chunks);
        AtomicLong done = new AtomicLong();
        List<List<Result>> results = Parallel.map(
                batches(chunks, bytes),
                batch -> {
                    List<Result> decoded = decodeBatch(batch);
                    progress.accept(done.addAndGet(Chunk.bytesOf(batch)) / (double) bytes);
                    return decoded;
                },
                newPool(chunks));
        return results.stream().flatMap(List::stream).toList();
    }

    /** Groups the small, whole chunks that follow each other. Any other is a batch by itself. */
    private static List<List<Chunk>> batches(List<Chunk> chunks, long bytes) {
        long mostBytes = Math.min(
                MOST_BATCH_BYTES,
                bytes / BATCHES_PER_PROCESSOR / Runtime.getRuntime().availableProcessors());
        List<List<Chunk>> batches = new ArrayList<>();
        long room = 0;
        for (Chunk chunk : chunks) {
            boolean mayShare = chunk.isWhole() && !chunk.legacy() && chunk.length() <= SMALL_CHUNK_BYTES;
            if (!mayShare || room <= 0) {
                batches.add(new ArrayList<>());
                room = mayShare ? mostBytes : 0;
            }
            batches.getLast().add(chunk);
            room -= chunk.length();
        }
        return batches;
    }

    private List<Result> decodeBatch(List<Chunk> batch) {
        List<Result> results = new ArrayList<>();
        while (results.size() < batch.size()) {
            List<Chunk> rest = batch.subList(results.size(), batch.size());
            results.addAll(rest.size() == 1 ? List.of(decode(rest.getFirst())) : decodeFirstTrain(rest));
        }
        return results;
    }

    /** Decodes as many chunks from the first on as can be read together, and at least one. */
    private List<Result> decodeFirstTrain(List<Chunk> chunks) {
        int taken = 0;
        try (ChunkTrain train = new ChunkTrain(scratch.newFile())) {
            while (taken < chunks.size() && train.add(chunks.get(taken))) {
                taken++;
            }
            List<ChunkData> decoded = taken < 2 ? List.of() : train.read(symbols);
            if (!decoded.isEmpty()) {
                return decoded.stream()
                        .map(data -> result(data, new ArrayList<>()))
                        .toList();
            }
        } catch (IOException | RuntimeException | Error e) {
            // Reading the chunks one by one meets the failure again, and says whose it is.
            Cancellation.check();
        }
        return chunks.subList(0, Math.max(1, taken)).stream().map(this::decode).toList();
    }

    /** A small heap limits how many chunks are parsed at once. */
    private static ExecutorService newPool(List<Chunk> chunks) {
        Runtime runtime = Runtime.getRuntime();
        long largest = chunks.stream().mapToLong(Chunk::length).max().orElse(1);
        int threads =
                Math.clamp(runtime.maxMemory() / (PARSING_HEAP_PER_BYTE * largest), 1, runtime.availableProcessors());
        return Executors.newFixedThreadPool(
                threads, Thread.ofPlatform().name("contrail-chunk-", 1).daemon().factory());
    }

    private Result decode(Chunk chunk) {
        try (ChunkCopy copy = new ChunkCopy(chunk, scratch.newFile())) {
            return parse(chunk, copy);
        } catch (TemporaryFolderException e) {
            throw new UncheckedIOException(e);
        } catch (IOException e) {
            return lost(chunk, Failures.describe(e));
        } catch (OutOfMemoryError e) {
            // A damaged count makes a parser ask for a huge array, even when the heap is nearly empty.
            if (isHeapShort(chunk)) {
                throw e;
            }
            return lost(chunk, "it declares impossible sizes");
        } catch (RuntimeException | Error e) {
            if (HeapAdvice.isShortage(e) && isHeapShort(chunk)) {
                throw new IllegalStateException("A chunk could not be decoded", e);
            }
            if (Faults.isOurs(e)) {
                Problem fault = Faults.report(chunk.input().name(), chunk.describe() + " is left out.", e);
                return new Result(chunk, null, List.of(fault));
            }
            return lost(chunk, "the parser failed on it (" + e.getClass().getSimpleName() + ")");
        }
    }

    private static boolean isHeapShort(Chunk chunk) {
        Runtime runtime = Runtime.getRuntime();
        long used = runtime.totalMemory() - runtime.freeMemory();
        return PARSING_HEAP_PER_BYTE * chunk.length() + 2 * used > runtime.maxMemory();
    }

    private Result parse(Chunk chunk, ChunkCopy copy) throws IOException {
        List<String> damage = new ArrayList<>();
        copy.mend().ifPresent(damage::add);
        ChunkData data = new ChunkData(chunk, symbols);
        JdkStream stream = new JdkStream();
        JdkChunkReader.Outcome outcome =
                chunk.legacy() ? JdkChunkReader.Outcome.REFUSED : JdkChunkReader.read(copy, stream, data);
        if (outcome == JdkChunkReader.Outcome.REFUSED) {
            JmcChunkReader.read(copy, data);
        } else if (outcome == JdkChunkReader.Outcome.GAVE_UP) {
            damage.add("is too damaged to be read to its end");
        }
        data.finish(stream.typeNames());
        return result(data, damage);
    }

    private static Result result(ChunkData data, List<String> damage) {
        Chunk chunk = data.chunk();
        if (data.badEvents() > 0) {
            damage.add("has " + Units.count(data.badEvents(), "unreadable event") + ", left out");
        }
        List<Problem> problems = new ArrayList<>();
        if (!damage.isEmpty()) {
            problems.add(chunk.problem(String.join(", and ", damage) + whereItEnds(data)));
        }
        data.faults().report(chunk.input().name(), "event").ifPresent(problems::add);
        return new Result(chunk, data, problems);
    }

    private static String whereItEnds(ChunkData data) {
        if (data.chunk().legacy() || data.chunk().isWhole()) {
            return "";
        }
        return ". What is kept ends at " + Chunk.time(RunRecording.span(data).endNanos());
    }

    private static Result lost(Chunk chunk, String why) {
        return new Result(chunk, null, List.of(chunk.problem("is lost: " + why)));
    }
}
