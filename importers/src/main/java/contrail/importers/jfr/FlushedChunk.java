package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Copies a chunk that a JVM may be writing to. The copy ends at the last flush, and is marked as finished. */
final class FlushedChunk {
    /** The state of a header while the JVM changes it. */
    private static final byte UPDATING = (byte) 0xFF;

    private static final int HEADER_ATTEMPTS = 20;
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private FlushedChunk() {}

    /** Returns the chunk in its copy. It is empty if nothing is flushed yet, or if the file has changed under it. */
    static Optional<Chunk> copy(Chunk chunk, Scratch scratch) throws IOException {
        Input source = chunk.input();
        try (FileChannel file = FileChannel.open(source.content())) {
            ByteBuffer header = steadyHeader(file, chunk.offset());
            if (header == null || !isReadable(header, chunk, file.size())) {
                return Optional.empty();
            }
            Path path = scratch.newFile();
            long size = header.getLong(Chunk.SIZE_AT);
            header.put(Chunk.STATE_AT, (byte) 0);
            try (OutputStream out = Scratch.write(path)) {
                Channels.newChannel(out).write(header);
                file.position(chunk.offset() + Chunk.HEADER_BYTES);
                IOUtils.copyLarge(Channels.newInputStream(file), out, 0, size - Chunk.HEADER_BYTES);
            }
            Input copy = new Input(
                    source.name(), source.origin(), path, Files.size(path), source.modified(), source.asked());
            Optional<Chunk> copied =
                    ChunkScan.of(copy, new ArrayList<>()).stream().findFirst().filter(Chunk::isWhole);
            if (copied.isEmpty()) {
                Files.delete(path);
            }
            return copied;
        } catch (NoSuchFileException e) {
            // The JVM has removed it from its repository since it was listed.
            return Optional.empty();
        }
    }

    private static boolean isReadable(ByteBuffer header, Chunk chunk, long fileSize) {
        long size = header.getLong(Chunk.SIZE_AT);
        return header.getLong(Chunk.START_NANOS_AT) == chunk.startNanos()
                && header.getLong(Chunk.METADATA_AT) > 0
                && header.getLong(Chunk.POOLS_AT) > 0
                && size > Chunk.HEADER_BYTES
                && size <= fileSize - chunk.offset();
    }

    /** A header counts only if it reads the same twice, since the JVM writes its fields one by one. */
    private static @Nullable ByteBuffer steadyHeader(FileChannel file, long offset) throws IOException {
        for (int attempt = 0; attempt < HEADER_ATTEMPTS; attempt++) {
            ByteBuffer header = ChunkScan.read(file, offset, Chunk.HEADER_BYTES);
            if (header.limit() < Chunk.HEADER_BYTES) {
                return null;
            }
            if (header.get(Chunk.STATE_AT) != UPDATING
                    && header.equals(ChunkScan.read(file, offset, Chunk.HEADER_BYTES))) {
                return header;
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
        return null;
    }
}
