package contrail.importers.live;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns the stream of a running recording back into chunks. A chunk's header comes first, but empty. At each flush the JVM
 * writes an event of constant pools that ends with the header as it then is.
 */
final class ChunkStream {
    private static final int POOLS_EVENT = 1;
    private static final int HOLDS_HEADER = 2;
    private static final int LONGEST_NUMBER = 9;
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
        byte[] header = new byte[ChunkHeader.BYTES];
        bytes.get(header);
        if (!new ChunkHeader(header).isChunk()) {
            throw damaged();
        }
        chunk = folder.begin();
        return true;
    }

    /** Copies whole events, and returns whether it came to a flush. */
    private boolean copyToNextFlush(ChunkFolder.Growing growing, ByteBuffer bytes) throws IOException {
        int from = bytes.position();
        ChunkHeader header = null;
        while (header == null && hasWholeEvent(bytes)) {
            header = passEvent(bytes);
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

    private static boolean hasWholeEvent(ByteBuffer bytes) throws IOException {
        int start = bytes.position();
        try {
            long size = number(bytes);
            if (size <= 0 || size > LARGEST_EVENT) {
                throw damaged();
            }
            return size <= bytes.limit() - start;
        } catch (BufferUnderflowException e) {
            return false;
        } finally {
            bytes.position(start);
        }
    }

    /** Returns the header that the event holds, if it does. */
    private static @Nullable ChunkHeader passEvent(ByteBuffer bytes) throws IOException {
        int start = bytes.position();
        int end = start + (int) number(bytes);
        try {
            if (end - start <= ChunkHeader.BYTES || number(bytes) != POOLS_EVENT) {
                return null;
            }
            // The time, the duration and the distance to the pools before come ahead of the flags.
            number(bytes);
            number(bytes);
            number(bytes);
            if ((bytes.get() & HOLDS_HEADER) == 0) {
                return null;
            }
            byte[] header = new byte[ChunkHeader.BYTES];
            bytes.get(end - ChunkHeader.BYTES, header);
            return new ChunkHeader(header);
        } finally {
            bytes.position(end);
        }
    }

    private static long number(ByteBuffer bytes) {
        long number = 0;
        for (int i = 0; i < LONGEST_NUMBER; i++) {
            byte next = bytes.get();
            number |= (next & 0x7FL) << (7 * i);
            if (next >= 0) {
                break;
            }
        }
        return number;
    }

    private static IOException damaged() {
        return new IOException("The stream of the recording is damaged.");
    }
}
