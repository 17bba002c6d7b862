package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.model.Cancellation;
import contrail.model.data.Problem;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the chunks of a file from their headers, and finds its way again after damage. */
final class ChunkScan {
    private static final int LEGACY_HEADER_BYTES = 16;
    private static final int BLOCK_BYTES = 65_536;

    private static final String MAGIC = "FLR\0";

    private final Input input;
    private final FileChannel file;

    private ChunkScan(Input input, FileChannel file) {
        this.input = input;
        this.file = file;
    }

    /** Finds the chunks from an offset on. */
    static List<Chunk> from(Input input, long offset, List<Problem> problems) throws IOException {
        try (FileChannel file = FileChannel.open(input.content())) {
            return new ChunkScan(input, file).scan(offset, problems);
        }
    }

    /** Drops each chunk that another repeats, or continues because it was copied while still being written. */
    static List<Chunk> withoutRepeats(List<Chunk> chunks) throws IOException {
        Map<List<Long>, List<Chunk>> byStart = new HashMap<>();
        Set<Chunk> repeats = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Chunk chunk : chunks.stream()
                .sorted(Comparator.comparingLong(Chunk::length).reversed())
                .toList()) {
            List<Chunk> longer = byStart.computeIfAbsent(
                    List.of(
                            chunk.startNanos(),
                            chunk.legacy() ? chunk.length() : chunk.header().startTicks()),
                    _ -> new ArrayList<>());
            // Only the last few are compared, so that this stays linear if very many chunks claim one start.
            for (Chunk other : longer.subList(Math.max(0, longer.size() - 8), longer.size())) {
                if (beginsWith(other, chunk)) {
                    repeats.add(chunk);
                }
            }
            if (!repeats.contains(chunk)) {
                longer.add(chunk);
            }
        }
        return chunks.stream().filter(chunk -> !repeats.contains(chunk)).toList();
    }

    private static boolean beginsWith(Chunk longer, Chunk chunk) throws IOException {
        try (FileChannel first = FileChannel.open(longer.input().content());
                FileChannel second = FileChannel.open(chunk.input().content())) {
            for (long at = ChunkHeader.BYTES; at < chunk.length(); at += BLOCK_BYTES) {
                int count = (int) Math.min(BLOCK_BYTES, chunk.length() - at);
                if (!read(first, longer.offset() + at, count).equals(read(second, chunk.offset() + at, count))) {
                    return false;
                }
            }
            return true;
        }
    }

    private List<Chunk> scan(long offset, List<Problem> problems) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        for (long at = offset; at < input.size(); ) {
            Cancellation.check();
            Chunk chunk = headerAt(at);
            if (chunk == null) {
                long next = nextHeader(at + 1, input.size());
                problems.add(gap(at, next, chunks.isEmpty() ? null : chunks.getLast()));
                at = next;
                continue;
            }
            long end = at + chunk.length();
            if (!chunk.isWhole() || (end < input.size() && headerAt(end) == null)) {
                end = nextHeader(at + 1, chunk.header().isFinished() ? end : input.size());
            }
            chunks.add(chunk.withLength(end - at));
            at = end;
        }
        return chunks;
    }

    private Problem gap(long from, long to, @Nullable Chunk before) throws IOException {
        String message =
                "Bytes " + Units.count(from) + " to " + Units.count(to) + " have no valid chunk header and are lost";
        if (before != null && !before.legacy()) {
            message += ", after " + Chunk.time(before.endNanos());
        }
        Chunk after = headerAt(to);
        if (after != null && !after.legacy()) {
            message += ", before " + Chunk.time(after.startNanos());
        }
        return new Problem(input.name(), message + ".");
    }

    private @Nullable Chunk headerAt(long at) throws IOException {
        ChunkHeader header = ChunkHeader.read(file, at);
        if (header.isChunk() && header.isLegacy() && header.size() >= 0) {
            return legacyChunk(at, header.size());
        }
        if (!header.isChunk() || !header.isPlausible()) {
            return null;
        }
        return new Chunk(input, at, Math.clamp(header.size(), ChunkHeader.BYTES, input.size() - at), header);
    }

    /** In place of its size, format 0.9 gives the position of its metadata, which is the last thing in the chunk. */
    private Chunk legacyChunk(long at, long metadataAt) throws IOException {
        long left = input.size() - at;
        ByteBuffer metadataSize = read(file, at + Math.min(metadataAt, left), Integer.BYTES);
        boolean isThere = metadataAt >= LEGACY_HEADER_BYTES && metadataSize.limit() == Integer.BYTES;
        long declared = isThere ? metadataAt + Integer.toUnsignedLong(metadataSize.getInt(0)) : Long.MAX_VALUE;
        return new Chunk(input, at, Math.min(left, declared), ChunkHeader.legacy(declared));
    }

    /** At each flush HotSpot copies the header into a constant pool. The two bytes before such a copy are its key, 1, and its length. */
    private boolean isCopyInPool(long at) throws IOException {
        return at >= 2 && read(file, at - 2, 2).getShort(0) == (0x100 | ChunkHeader.BYTES);
    }

    /** The first valid header in the stretch, or the stretch's end. */
    private long nextHeader(long from, long to) throws IOException {
        for (long block = from; block < to; block += BLOCK_BYTES) {
            Cancellation.check();
            ByteBuffer bytes = read(file, block, BLOCK_BYTES + Integer.BYTES - 1);
            int count = (int) Math.min(bytes.limit() - Integer.BYTES + 1, to - block);
            // Searching a string is several times as fast as a loop, and any large log comes this way.
            String text = new String(bytes.array(), bytes.arrayOffset(), bytes.limit(), StandardCharsets.ISO_8859_1);
            for (int i = text.indexOf(MAGIC); i >= 0 && i < count; i = text.indexOf(MAGIC, i + 1)) {
                if (headerAt(block + i) != null && !isCopyInPool(block + i)) {
                    return block + i;
                }
            }
        }
        return to;
    }

    static ByteBuffer read(FileChannel file, long at, int count) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(count);
        boolean more = true;
        while (more && bytes.hasRemaining()) {
            more = file.read(bytes, at + bytes.position()) >= 0;
        }
        return bytes.flip();
    }
}
