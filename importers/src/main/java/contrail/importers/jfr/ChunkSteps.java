package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.importers.files.Unpacker;
import contrail.importers.format.Load;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.table.Symbols;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/**
 * Decodes the chunks of a large file in order of time, and shows recordings of what is read so far. Each is a quarter of
 * the next, so together they cost a third of one more merge.
 */
final class ChunkSteps {
    private static final int GROWTH = 4;

    private final Load load;
    private final Path path;
    private final List<Chunk> chunks;
    private final long totalBytes;
    private final long glimpseBytes;
    private final TimeRange whole;

    ChunkSteps(Load load, Path path, List<Chunk> chunks) {
        this.load = load;
        this.path = path;
        this.chunks = chunks.stream()
                .sorted(Comparator.comparingLong(Chunk::startNanos))
                .toList();
        totalBytes = Chunk.bytesOf(chunks);
        glimpseBytes = load.firstStepBytes();
        whole = Chunk.spanOf(chunks);
    }

    /** Returns a result for each chunk. A partial recording is made only of as many bytes as there is spare heap for. */
    List<ChunkDecoder.Result> decode(Symbols symbols, long spareBytes, DoubleConsumer progress) {
        ChunkDecoder decoder = new ChunkDecoder(load.scratch(), symbols);
        boolean inSteps = load.takeSteps(totalBytes) && chunks.stream().noneMatch(Chunk::legacy);
        List<ChunkDecoder.Result> results = new ArrayList<>();
        long shownBytes = inSteps ? glimpse() : 0;
        for (int end : inSteps ? stepEnds(shownBytes, spareBytes) : List.<Integer>of()) {
            results.addAll(decodeBetween(decoder, results.size(), end, progress));
            show(results, Chunk.bytesOf(chunks.subList(0, end)));
        }
        results.addAll(decodeBetween(decoder, results.size(), chunks.size(), progress));
        return results;
    }

    /** Shows the beginning of a long first chunk, up to a flush, and returns its bytes. Returns 0 if nothing was shown. */
    private long glimpse() {
        Chunk first = chunks.getFirst();
        if (first.length() < 2 * glimpseBytes || first.openJ9()) {
            return 0;
        }
        List<ChunkDecoder.Result> cut = new ChunkDecoder(load.scratch(), new Symbols())
                .decodeAll(List.of(first.withLength(glimpseBytes)), _ -> {});
        return show(cut, glimpseBytes) ? glimpseBytes : 0;
    }

    /** Returns how many chunks are read when each partial recording is made. */
    private List<Integer> stepEnds(long glimpsedBytes, long spareBytes) {
        List<Integer> ends = new ArrayList<>();
        long next = glimpsedBytes == 0 ? glimpseBytes : stepAfter(glimpsedBytes);
        long bytes = 0;
        for (int count = 1; count < chunks.size(); count++) {
            bytes += chunks.get(count - 1).length();
            if (bytes >= next && bytes <= Math.min(spareBytes, totalBytes / 2)) {
                ends.add(count);
                next = stepAfter(bytes);
            }
        }
        return ends;
    }

    /** Of the whole, its quarter, its sixteenth and so on, returns the least that is twice the bytes or more. */
    private long stepAfter(long bytes) {
        long step = totalBytes;
        while (step / GROWTH >= 2 * bytes) {
            step /= GROWTH;
        }
        return step;
    }

    private List<ChunkDecoder.Result> decodeBetween(ChunkDecoder decoder, int from, int to, DoubleConsumer progress) {
        long before = Chunk.bytesOf(chunks.subList(0, from));
        List<Chunk> batch = chunks.subList(from, to);
        long bytes = Chunk.bytesOf(batch);
        return decoder.decodeAll(batch, share -> progress.accept((before + share * bytes) / totalBytes));
    }

    /** Shows the first run, and says whether there was one. What is lost is told when all is read. */
    private boolean show(List<ChunkDecoder.Result> results, long bytes) {
        List<ChunkData> decoded = results.stream()
                .flatMap(result -> Stream.ofNullable(result.data()))
                .toList();
        if (decoded.isEmpty()) {
            return false;
        }
        List<ChunkData> run = RunGrouping.group(decoded).getFirst().stream()
                .map(ChunkParts::copy)
                .toList();
        Input first = chunks.getFirst().input();
        boolean isOneFile = chunks.stream().allMatch(chunk -> chunk.input().equals(first));
        String name = isOneFile ? first.name() : Unpacker.nameOf(path);
        Path file = isOneFile ? first.origin() : path;
        Recording read = new RunRecording(name, List.of(file), List.of(), List.of()).of(run, null);
        load.show(read.asPartOf(new Origin.Partial(bytes / (double) totalBytes, whole)));
        return true;
    }
}
