package contrail.importers.live;

import contrail.importers.jfr.ChunkHeader;
import contrail.importers.jfr.ChunkWalk;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns the stream of a running recording back into chunks. A chunk's header comes first, but empty. At each flush the JVM
 * writes an event of constant pools that ends with the header as it then is.
 */
final class ChunkStream {
    private static final int HOLDS_HEADER = 2;
    private static final int LARGEST_EVENT = 256 << 20;

    private final ChunkFolder folder;
    private ChunkFolder.@Nullable Growing chunk;

    /** The beginning of a header or an event whose end has not come yet. */
    private byte[] rest = new byte[0];

    ChunkStream(ChunkFolder folder) {
        this.folder = folder;
    }

    void add(byte[] block) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(rest.length + block.length)
                .put(rest)
                .put(block)
                .flip();
        boolean more = true;
        while (more) {
            more = chunk == null ? beginChunk(bytes) : copyToNextFlush(chunk, bytes);
        }
        rest = Arrays.copyOfRange(bytes.array(), bytes.position(), bytes.limit());
    }

    private boolean beginChunk(ByteBuffer bytes) throws IOException {
        if (bytes.remaining() < ChunkHeader.BYTES) {
            return false;
        }
        if (!ChunkHeader.of(bytes, bytes.position()).isChunk()) {
            throw damaged();
        }
        bytes.position(bytes.position() + ChunkHeader.BYTES);
        chunk = folder.begin();
        return true;
    }

    /** Copies whole events, and returns whether it came to a flush. */
    private boolean copyToNextFlush(ChunkFolder.Growing growing, ByteBuffer bytes) throws IOException {
        int from = bytes.position();
        ChunkHeader header = null;
        ChunkWalk walk = new ChunkWalk(MemorySegment.ofBuffer(bytes.slice(0, bytes.limit())));
        while (header == null && hasWholeEvent(walk, bytes)) {
            header = passEvent(walk, bytes);
        }
        byte[] events = new byte[bytes.position() - from];
        bytes.get(from, events);
        growing.append(events);
        if (header == null) {
            return false;
        }
        if (!header.isChunk() || header.size() != growing.size()) {
            throw damaged();
        }
        if (header.isReadable()) {
            growing.publish(header);
        }
        if (header.isFinished()) {
            chunk = null;
        }
        return true;
    }

    private static boolean hasWholeEvent(ChunkWalk walk, ByteBuffer bytes) throws IOException {
        long size = walk.varintAt(bytes.position());
        boolean sizeIsCut = size == -1 && walk.position() == bytes.limit();
        if (!sizeIsCut && (size <= 0 || size > LARGEST_EVENT)) {
            throw damaged();
        }
        return !sizeIsCut && size <= bytes.remaining();
    }

    /** Returns the header that the event holds, if it does. */
    private static @Nullable ChunkHeader passEvent(ChunkWalk walk, ByteBuffer bytes) {
        int size = (int) walk.varintAt(bytes.position());
        bytes.position(bytes.position() + size);
        if (size <= ChunkHeader.BYTES || walk.varint() != ChunkWalk.CHECKPOINT) {
            return null;
        }
        walk.link();
        boolean holdsHeader = (bytes.get((int) walk.position()) & HOLDS_HEADER) != 0;
        return holdsHeader ? ChunkHeader.of(bytes, bytes.position() - ChunkHeader.BYTES) : null;
    }

    private static IOException damaged() {
        return new IOException("The stream of the recording is damaged.");
    }
}
