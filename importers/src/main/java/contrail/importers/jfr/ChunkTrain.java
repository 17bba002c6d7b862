package contrail.importers.jfr;

import contrail.importers.files.Scratch;
import contrail.importers.files.TemporaryFolderException;
import contrail.model.data.table.Symbols;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import jdk.jfr.consumer.RecordedEvent;

/**
 * Small chunks with the same metadata, copied into one file so that the parser reads the metadata once. The parser would
 * let a chunk see the constants of the one before, in two ways, and the copy has a cure for each:
 *
 * <ul>
 *   <li>It keeps the old value of a key that the last chunk's pools had too. So an empty chunk stands between any two.
 *   <li>Each field of an event type remembers its last key and value. So a chunk begins with two decoys of each of its
 *       types, which differ in every key. Whatever was remembered, the second is looked up in the chunk's own pools.
 * </ul>
 */
final class ChunkTrain implements Closeable {
    /** Chunks with a wider type than this are not read here. */
    private static final int MOST_COLUMNS = 32;

    /** A decoy's fields are this many equal bytes, which is enough for the times, thread, stack and columns. */
    private static final int DECOY_BYTES = (4 + MOST_COLUMNS) * Long.BYTES;

    /** Whether it is read as a number, a key, a length or the encoding of a text, each of these is valid. */
    private static final byte[] DECOY_FILLS = {1, 2};

    /** A chunk in the copy. Its events are those with the numbers after the first and up to the last. */
    private record Car(Chunk chunk, long lastDecoy, long lastEvent) {}

    private final Path path;
    private final OutputStream out;
    private final List<Car> cars = new ArrayList<>();
    private MemorySegment metadata = MemorySegment.NULL;

    ChunkTrain(Path path) throws TemporaryFolderException {
        this.path = path;
        out = new BufferedOutputStream(Scratch.write(path), 1 << 16);
    }

    /** Takes the chunk if nothing is wrong with its layout, and if it has the metadata of those taken before. */
    boolean add(Chunk chunk) throws TemporaryFolderException {
        try {
            byte[] bytes = chunk.bytes();
            ChunkWalk walk = new ChunkWalk(MemorySegment.ofArray(bytes));
            walk.checkLinks(chunk.header());
            ChunkWalk.Census census = walk.census();
            MemorySegment own = walk.metadata(chunk.header());
            boolean fits = cars.isEmpty()
                    || (own.mismatch(metadata) < 0
                            && chunk.openJ9() == cars.getLast().chunk.openJ9());
            if (census.end() < bytes.length || !fits) {
                return false;
            }
            metadata = own;
            append(chunk, bytes, census);
            return true;
        } catch (TemporaryFolderException e) {
            throw e;
        } catch (IOException | IndexOutOfBoundsException e) {
            return false;
        }
    }

    private void append(Chunk chunk, byte[] bytes, ChunkWalk.Census census) throws IOException {
        if (!cars.isEmpty()) {
            writeEmptyChunk(chunk.header());
        }
        ByteArrayOutputStream decoys = new ByteArrayOutputStream();
        byte[] fields = new byte[DECOY_BYTES];
        for (byte fill : DECOY_FILLS) {
            Arrays.fill(fields, fill);
            census.types().forEach(type -> decoys.writeBytes(ChunkWalk.event(type, fields)));
        }
        ChunkHeader header = chunk.header();
        int shift = decoys.size();
        out.write(header.withLayout(header.size() + shift, header.poolsAt() + shift, header.metadataAt() + shift)
                .toArray());
        decoys.writeTo(out);
        out.write(bytes, ChunkHeader.BYTES, bytes.length - ChunkHeader.BYTES);
        long eventsBefore = cars.isEmpty() ? 0 : cars.getLast().lastEvent;
        long lastDecoy =
                eventsBefore + (long) DECOY_FILLS.length * census.types().size();
        cars.add(new Car(chunk, lastDecoy, lastDecoy + census.events()));
    }

    /** The parser does not read beyond the id of metadata that it knows. */
    private void writeEmptyChunk(ChunkHeader like) throws IOException {
        byte[] timesAndId = new byte[2 + ChunkWalk.LONGEST_VARINT];
        MemorySegment.copy(metadata, ValueLayout.JAVA_BYTE, 0, timesAndId, 2, ChunkWalk.LONGEST_VARINT);
        byte[] knownMetadata = ChunkWalk.event(ChunkWalk.METADATA, timesAndId);
        // Its time, duration, link, flags and number of pools are all zero.
        byte[] noPools = ChunkWalk.event(ChunkWalk.CHECKPOINT, new byte[5]);
        int poolsAt = ChunkHeader.BYTES + knownMetadata.length;
        out.write(like.withLayout(poolsAt + noPools.length, poolsAt, ChunkHeader.BYTES)
                .toArray());
        out.write(knownMetadata);
        out.write(noPools);
    }

    /** Returns the finished data of each chunk, or nothing unless every event was read. */
    List<ChunkData> read(Symbols symbols) throws IOException {
        out.close();
        List<ChunkData> decoded =
                cars.stream().map(car -> new ChunkData(car.chunk, symbols)).toList();
        JdkStream stream = new JdkStream();
        Unloading unloading = new Unloading(stream, decoded);
        stream.run(path, unloading);
        if (stream.delivered() != cars.getLast().lastEvent
                || stream.typeNames().isEmpty()
                || stream.mostColumns() > MOST_COLUMNS) {
            return List.of();
        }
        unloading.finishUpTo(cars.size());
        return decoded;
    }

    @Override
    public void close() throws IOException {
        try (out) {
            Files.deleteIfExists(path);
        }
    }

    /** Gives each event to the chunk that its number belongs to. */
    private final class Unloading implements Consumer<RecordedEvent> {
        private final JdkStream stream;
        private final List<ChunkData> decoded;
        private int car;
        private Consumer<RecordedEvent> rows;

        Unloading(JdkStream stream, List<ChunkData> decoded) {
            this.stream = stream;
            this.decoded = decoded;
            rows = stream.into(decoded.getFirst());
        }

        @Override
        public void accept(RecordedEvent event) {
            while (stream.delivered() > cars.get(car).lastEvent && car + 1 < cars.size()) {
                finishUpTo(car + 1);
                rows = stream.into(decoded.get(car));
            }
            if (stream.delivered() > cars.get(car).lastDecoy) {
                rows.accept(event);
            }
        }

        void finishUpTo(int end) {
            for (; car < end; car++) {
                decoded.get(car).finish(stream.typeNames());
            }
        }
    }
}
