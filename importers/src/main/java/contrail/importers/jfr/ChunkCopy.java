package contrail.importers.jfr;

import static contrail.importers.jfr.ChunkWalk.CHECKPOINT;
import static contrail.importers.jfr.ChunkWalk.METADATA;

import contrail.importers.files.TemporaryFolderException;
import contrail.model.data.text.Units;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;

/**
 * A chunk in a file of its own, mended so that a parser cannot hang on it. The parsers wait for ever for an unfinished
 * chunk, and follow sizes and links wherever they lead.
 */
final class ChunkCopy implements Closeable {

    private final Chunk chunk;
    private final Path path;
    private MemorySegment bytes = MemorySegment.NULL;

    private long eventsLeft;

    ChunkCopy(Chunk chunk, Path path) throws IOException {
        this.chunk = chunk;
        this.path = path;
        try (FileChannel from = FileChannel.open(chunk.input().content())) {
            try (FileChannel to = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                transfer(from, to);
            } catch (IOException e) {
                // A transfer does not say which side failed. If the chunk can be read by itself, it was the copy.
                transfer(from, Channels.newChannel(OutputStream.nullOutputStream()));
                throw new TemporaryFolderException(e);
            }
        }
    }

    private void transfer(FileChannel from, WritableByteChannel to) throws IOException {
        for (long done = 0; done < chunk.length(); ) {
            long count = from.transferTo(chunk.offset() + done, Math.min(1 << 26, chunk.length() - done), to);
            if (count <= 0) {
                throw new EOFException();
            }
            done += count;
        }
    }

    Path path() {
        return path;
    }

    /**
     * Mends the copy, and says what is lost by that, if anything.
     *
     * @throws IOException if nothing can be saved
     */
    Optional<String> mend() throws IOException {
        if (chunk.legacy()) {
            if (!chunk.isWhole()) {
                throw new IOException("it is cut short, and this format keeps its metadata at the end");
            }
            return Optional.empty();
        }
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            long length;
            Optional<String> loss;
            try (Arena arena = Arena.ofConfined()) {
                bytes = file.map(FileChannel.MapMode.READ_WRITE, 0, chunk.length(), arena);
                loss = chunk.isWhole() ? skipBrokenTail() : Optional.of(recover());
                length = header().size();
                new ChunkWalk(bytes).checkLinks(header());
            } catch (IndexOutOfBoundsException e) {
                throw new IOException("its header or its constant pools point outside it", e);
            }
            file.truncate(length);
            return loss;
        }
    }

    /** The events that a parser should deliver. */
    long eventsLeft() {
        return eventsLeft;
    }

    /** Turns the first events of known type into ones that parsers pass over, so that a read can resume behind them. Says how many it found. */
    long hideEvents(long count, Set<Long> knownTypes) throws IOException {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
                Arena arena = Arena.ofConfined()) {
            bytes = file.map(FileChannel.MapMode.READ_WRITE, 0, file.size(), arena);
            ChunkWalk walk = new ChunkWalk(bytes);
            long hidden = 0;
            for (long event = ChunkHeader.BYTES, size = walk.sizeOf(event);
                    hidden < count && size > 0;
                    event += size, size = walk.sizeOf(event)) {
                long typeAt = walk.position();
                long type = walk.varint();
                if (type > CHECKPOINT && knownTypes.contains(type)) {
                    bytes.set(ValueLayout.JAVA_BYTE, typeAt, (byte) METADATA);
                    hidden++;
                }
            }
            eventsLeft -= hidden;
            return hidden;
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }

    private Optional<String> skipBrokenTail() {
        ChunkWalk.Census census = new ChunkWalk(bytes).census();
        eventsLeft = census.events();
        long end = census.end();
        long rest = bytes.byteSize() - end;
        if (rest == 0) {
            return Optional.empty();
        }
        writeFiller(end, rest);
        return Optional.of("is damaged: its events from byte " + Units.count(chunk.offset() + end) + " on are lost");
    }

    /** Writes an event of this size that parsers ignore. Metadata and pools inside it are still found through the header. */
    private void writeFiller(long event, long size) {
        byte[] sizeField = ChunkWalk.padded(size);
        MemorySegment.copy(sizeField, 0, bytes, ValueLayout.JAVA_BYTE, event, sizeField.length);
        bytes.set(ValueLayout.JAVA_BYTE, event + sizeField.length, (byte) METADATA);
    }

    /** Ends the chunk where its events last had both their metadata and their pools. */
    private String recover() throws IOException {
        ChunkHeader header = header();
        long pools = header.poolsAt();
        long metadata = header.metadataAt();
        ChunkWalk walk = new ChunkWalk(bytes);
        long lastMetadata = 0;
        ChunkHeader flush = header.withLayout(0, 0, 0);
        long event = ChunkHeader.BYTES;
        for (long size = walk.sizeOf(event); size > 0; event += size, size = walk.sizeOf(event)) {
            long type = walk.varint();
            if (type == METADATA) {
                lastMetadata = event;
            } else if (type == CHECKPOINT && lastMetadata > 0 && size > 5) {
                walk.link();
                boolean endsFlush = (bytes.get(ValueLayout.JAVA_BYTE, walk.position()) & 1) != 0;
                if (endsFlush) {
                    flush = header.withLayout(event + size, event, lastMetadata);
                }
            }
        }
        if (pools > 0 && pools < event && metadata > 0 && metadata < event) {
            flush = header.withLayout(Math.min(event, chunk.header().size()), pools, metadata);
        }
        String cause = chunk.header().isFinished()
                ? "cut short, from " + Units.count(chunk.header().size(), "byte")
                : "unfinished, as when the JVM is killed";
        if (flush.size() < ChunkHeader.BYTES) {
            throw new IOException("it is " + cause + ", and has no metadata and constant pools yet");
        }
        bytes.copyFrom(
                MemorySegment.ofArray(flush.withState(ChunkHeader.FINISHED).toArray()));
        bytes = bytes.asSlice(0, flush.size());
        skipBrokenTail();
        return "is " + cause + ": it is recovered up to byte " + Units.count(chunk.offset() + flush.size())
                + ", and later events are lost";
    }

    private ChunkHeader header() {
        return ChunkHeader.of(
                ByteBuffer.wrap(bytes.asSlice(0, ChunkHeader.BYTES).toArray(ValueLayout.JAVA_BYTE)), 0);
    }
}
