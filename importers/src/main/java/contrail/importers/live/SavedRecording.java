package contrail.importers.live;

import contrail.importers.jfr.ChunkHeader;
import contrail.model.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;

/** Joins the chunks and dumps of a watch into one ordinary recording. */
final class SavedRecording {
    private SavedRecording() {}

    static void write(List<ChunkFolder.Entry> entries, OutputStream out) throws IOException {
        Deque<ChunkFolder.Entry> dumps =
                entries.stream().filter(ChunkFolder.Entry::isDump).collect(Collectors.toCollection(ArrayDeque::new));
        List<ChunkFolder.Entry> chunks = entries.stream()
                .filter(entry -> !entry.isDump())
                .sorted(Comparator.comparing(ChunkFolder.Entry::file))
                .toList();
        if (chunks.isEmpty()) {
            throw new IOException("nothing has arrived from the JVM");
        }
        for (ChunkFolder.Entry chunk : chunks) {
            writeFinished(chunk, out);
            boolean isLast = chunk.equals(chunks.getLast());
            while (!dumps.isEmpty() && (isLast || dumps.getFirst().endNanos() <= chunk.endNanos())) {
                writeFinished(dumps.removeFirst(), out);
            }
        }
    }

    /** A chunk that still grows is whole up to its last flush, and only needs to be marked as finished. */
    private static void writeFinished(ChunkFolder.Entry chunk, OutputStream out) throws IOException {
        Cancellation.check();
        try (InputStream in = Files.newInputStream(chunk.file())) {
            ChunkHeader header = ChunkHeader.of(in.readNBytes(ChunkHeader.BYTES), 0);
            out.write(header.withState(ChunkHeader.FINISHED).toArray());
            IOUtils.copyLarge(in, out, 0, chunk.bytes() - ChunkHeader.BYTES);
        }
    }
}
