package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.model.Cancellation;
import contrail.model.Problem;
import contrail.model.Units;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Finds the chunks of a file from their headers, and finds its way again after damage. */
final class ChunkScan {
    private static final int MAGIC = 0x464C5200;
    private static final long YEAR_2200_NANOS = 7_258_118_400_000_000_000L;
    private static final long LONGEST_CHUNK_NANOS = TimeUnit.DAYS.toNanos(3650);

    private final Input input;
    private final FileChannel file;

    private ChunkScan(Input input, FileChannel file) {
        this.input = input;
        this.file = file;
    }

    static List<Chunk> of(Input input, List<Problem> problems) throws IOException {
        try (FileChannel file = FileChannel.open(input.content())) {
            return new ChunkScan(input, file).scan(problems);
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
                    List.of(chunk.startNanos(), chunk.legacy() ? chunk.length() : chunk.startTicks()),
                    _ -> new ArrayList<>());
            // Looking at a few keeps this linear, should very many different chunks claim one start.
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
            for (long at = Chunk.HEADER_BYTES; at < chunk.length(); at += 1 << 16) {
                int count = (int) Math.min(1 << 16, chunk.length() - at);
                if (!read(first, longer.offset() + at, count).equals(read(second, chunk.offset() + at, count))) {
                    return false;
                }
            }
            return true;
        }
    }

    private List<Chunk> scan(List<Problem> problems) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        for (long at = 0; at < input.size(); ) {
            Cancellation.check();
            Chunk chunk = headerAt(at);
            if (chunk == null) {
                long next = nextHeader(at + 1, input.size());
                Chunk following = headerAt(next);
                problems.add(new Problem(
                        input.name(),
                        "Bytes " + Units.count(at) + " to " + Units.count(next)
                                + " have no valid chunk header and are lost"
                                + (chunks.isEmpty() || chunks.getLast().legacy()
                                        ? ""
                                        : ", after "
                                                + Chunk.time(chunks.getLast().endNanos()))
                                + (following == null || following.legacy()
                                        ? ""
                                        : ", before " + Chunk.time(following.startNanos()))
                                + "."));
                at = next;
                continue;
            }
            long end = at + chunk.length();
            if (!chunk.isWhole() || (end < input.size() && headerAt(end) == null)) {
                end = nextHeader(at + 1, chunk.finished() ? end : input.size());
            }
            chunks.add(chunk.withLength(end - at));
            at = end;
        }
        return chunks;
    }

    private @Nullable Chunk headerAt(long at) throws IOException {
        ByteBuffer header = read(file, at, Chunk.HEADER_BYTES);
        if (header.limit() < Chunk.HEADER_BYTES || header.getInt(0) != MAGIC) {
            return null;
        }
        long left = input.size() - at;
        long size = header.getLong(Chunk.SIZE_AT);
        if (header.getInt(4) == 9 && size >= 0) {
            // Format 0.9 gives the place of its metadata instead, which is the last thing in the chunk.
            ByteBuffer metadata = read(file, at + Math.min(size, left), Integer.BYTES);
            long declared = size < 16 || metadata.limit() < Integer.BYTES
                    ? Long.MAX_VALUE
                    : size + Integer.toUnsignedLong(metadata.getInt(0));
            return new Chunk(input, at, Math.min(left, declared), declared, true, 0, 0, 0, 1_000_000_000, true, false);
        }
        long start = header.getLong(32);
        long duration = header.getLong(40);
        long rate = header.getLong(56);
        if (header.getShort(4) < 1 || header.getShort(4) > 2 || start < 0 || start > YEAR_2200_NANOS || rate <= 0) {
            return null;
        }
        long metadataAt = header.getLong(Chunk.METADATA_AT);
        boolean finished = header.get(Chunk.STATE_AT) == 0 && metadataAt != 0 && size >= Chunk.HEADER_BYTES;
        return new Chunk(
                input,
                at,
                Math.clamp(size, Chunk.HEADER_BYTES, left),
                size,
                false,
                start,
                duration < 0 || duration > LONGEST_CHUNK_NANOS ? 0 : duration,
                header.getLong(48),
                rate,
                finished,
                finished && duration == 0 && metadataAt == Chunk.HEADER_BYTES && header.getShort(6) == 1);
    }

    /** HotSpot copies the header into a pool at each flush, as the only entry, behind its key and its length. */
    private boolean isCopyInPool(long at) throws IOException {
        return at >= 2 && read(file, at - 2, 2).getShort(0) == (0x100 | Chunk.HEADER_BYTES);
    }

    /** The first valid header in the stretch, or the stretch's end. */
    private long nextHeader(long from, long to) throws IOException {
        for (long block = from; block < to; block += 1 << 16) {
            Cancellation.check();
            ByteBuffer bytes = read(file, block, (1 << 16) + 3);
            for (int i = 0; i + 4 <= bytes.limit() && block + i < to; i++) {
                if (bytes.getInt(i) == MAGIC && headerAt(block + i) != null && !isCopyInPool(block + i)) {
                    return block + i;
                }
            }
        }
        return to;
    }

    private static ByteBuffer read(FileChannel file, long at, int count) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(count);
        boolean more = true;
        while (more && bytes.hasRemaining()) {
            more = file.read(bytes, at + bytes.position()) >= 0;
        }
        return bytes.flip();
    }
}
