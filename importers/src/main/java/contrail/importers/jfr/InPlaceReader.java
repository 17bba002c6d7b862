package contrail.importers.jfr;

import contrail.model.Cancellation;
import contrail.model.table.Symbols;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.IOUtils;

/** Reads sound chunks the quick way: without a copy, by index, and with the metadata of an earlier chunk. Thread-safe. */
final class InPlaceReader {
    /** Up to this size, reading a chunk costs less than mapping it. */
    private static final long SMALL_CHUNK_BYTES = 1 << 18;

    /** What a walk over a sound chunk finds. */
    private static final class Survey {
        private final long events;
        private final byte[] metadata;

        Survey(MemorySegment bytes) throws IOException {
            ChunkWalk walk = new ChunkWalk(bytes);
            ChunkWalk.Events found = walk.events();
            if (found.end() != bytes.byteSize() || !walk.checkLinks(bytes.byteSize())) {
                throw new IOException("It has to be mended");
            }
            events = found.count();
            metadata = walk.metadata();
        }
    }

    /** All that follows from one metadata. */
    private static final class Types {
        private final byte[] metadata;
        private final boolean openJ9;
        private final InPlaceParser parser = new InPlaceParser();
        private final IdentityHashMap<jdk.jfr.EventType, JdkLayout> layouts = new IdentityHashMap<>();

        Types(byte[] metadata, boolean openJ9) {
            this.metadata = metadata;
            this.openJ9 = openJ9;
        }

        JdkLayout layout(jdk.jfr.EventType type) {
            return layouts.computeIfAbsent(type, _ -> JdkLayout.of(type, openJ9, true));
        }
    }

    private final boolean isPossible = JdkInternals.areOpen();

    /** There are at most as many as threads have read at once. */
    private final Queue<Types> idle = new ConcurrentLinkedQueue<>();

    /** Gives nothing unless all goes well. The chunk is then left to {@link JdkChunkReader}, which deals with damage. */
    Optional<ChunkData> read(Chunk chunk, Symbols symbols) {
        if (!isPossible || chunk.legacy() || !chunk.isWhole()) {
            return Optional.empty();
        }
        try {
            Survey survey = survey(chunk);
            Types types = idle.poll();
            if (types == null || types.openJ9 != chunk.openJ9() || !Arrays.equals(types.metadata, survey.metadata)) {
                types = new Types(survey.metadata, chunk.openJ9());
            }
            ChunkData data = new ChunkData(chunk, symbols);
            long delivered = types.parser.read(chunk, new JdkEvents(data, true, types::layout));
            idle.add(types);
            return delivered == survey.events && !data.typeNames().isEmpty() ? Optional.of(data) : Optional.empty();
        } catch (IOException
                | ReflectiveOperationException
                | IndexOutOfBoundsException
                | InternalError
                | StackOverflowError e) {
            Cancellation.check();
            return Optional.empty();
        }
    }

    private static Survey survey(Chunk chunk) throws IOException {
        try (FileChannel file = FileChannel.open(chunk.input().content())) {
            if (chunk.length() <= SMALL_CHUNK_BYTES) {
                ByteBuffer bytes = ByteBuffer.allocate((int) chunk.length());
                IOUtils.readFully(file.position(chunk.offset()), bytes);
                return new Survey(MemorySegment.ofArray(bytes.array()));
            }
            try (Arena arena = Arena.ofConfined()) {
                return new Survey(file.map(FileChannel.MapMode.READ_ONLY, chunk.offset(), chunk.length(), arena));
            }
        }
    }
}
