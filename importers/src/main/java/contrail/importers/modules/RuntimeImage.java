package contrail.importers.modules;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.InflaterInputStream;

/** Reads a JDK's {@code lib/modules}. The JDK's own reader would load and run code from the folder that the user was sent. */
final class RuntimeImage {
    static final String MAGIC = "cafedada";
    static final String SWAPPED_MAGIC = "dadafeca";

    private static final int HEADER_BYTES = 28;
    private static final int COMPRESSION_HEADER_BYTES = 29;
    private static final int MOST_FILE_BYTES = 1 << 22;

    // The attributes of a file's location.
    private static final int BASE_NAME = 3;
    private static final int OFFSET = 5;
    private static final int COMPRESSED_SIZE = 6;
    private static final int SIZE = 7;

    private RuntimeImage() {}

    /** The content of each file that has this name, without its folder and its extension. */
    static List<byte[]> files(Path image, String baseName) throws IOException {
        try (FileChannel channel = FileChannel.open(image);
                Arena arena = Arena.ofConfined()) {
            ByteBuffer all = channel.map(
                            FileChannel.MapMode.READ_ONLY, 0, Math.min(channel.size(), Integer.MAX_VALUE), arena)
                    .asByteBuffer();
            all.order(all.get(0) == (byte) 0xCA ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            int slots = all.getInt(16);
            int offsets = HEADER_BYTES + slots * Integer.BYTES;
            int locations = offsets + slots * Integer.BYTES;
            int strings = locations + all.getInt(20);
            int contents = strings + all.getInt(24);
            ByteBuffer wanted = ByteBuffer.wrap((baseName + "\0").getBytes(StandardCharsets.UTF_8));
            List<byte[]> files = new ArrayList<>();
            for (int slot = 0; slot < slots; slot++) {
                long[] location = attributes(all, locations + all.getInt(offsets + slot * Integer.BYTES));
                if (all.slice(strings + (int) location[BASE_NAME], wanted.capacity())
                        .equals(wanted)) {
                    files.add(content(all, contents, location));
                }
            }
            return files;
        } catch (IndexOutOfBoundsException e) {
            throw new IOException("this JDK's image is cut short or damaged", e);
        }
    }

    /** Each has a byte with its kind and its length, and then its value with the highest byte first. */
    private static long[] attributes(ByteBuffer all, int start) {
        long[] values = new long[SIZE + 1];
        for (int at = start; (all.get(at) & 0xFF) >> 3 != 0; ) {
            int head = all.get(at++) & 0xFF;
            for (int i = 0; i <= (head & 7); i++) {
                values[head >> 3] = values[head >> 3] << Byte.SIZE | (all.get(at++) & 0xFF);
            }
        }
        return values;
    }

    private static byte[] content(ByteBuffer all, int contents, long[] location) throws IOException {
        boolean isCompressed = location[COMPRESSED_SIZE] > 0;
        byte[] stored = new byte[Math.clamp(location[isCompressed ? COMPRESSED_SIZE : SIZE], 0, MOST_FILE_BYTES)];
        all.get(contents + (int) location[OFFSET], stored);
        return isCompressed
                ? new InflaterInputStream(new ByteArrayInputStream(stored, COMPRESSION_HEADER_BYTES, stored.length))
                        .readNBytes(MOST_FILE_BYTES)
                : stored;
    }
}
