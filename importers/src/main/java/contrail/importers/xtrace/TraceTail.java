package contrail.importers.xtrace;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.format.Tail;
import contrail.model.Cancellation;
import contrail.model.Recording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The last minutes of a growing trace log. New whole lines are kept in blocks, and a snapshot reads the log's header and
 * the blocks that are left, because a call or a wait may begin in one block and end in another.
 */
public final class TraceTail implements Tail {
    private static final int BLOCK_BYTES = 1 << 18;
    /** So much text is read in about half a second. */
    private static final long MOST_BYTES = 32L << 20;
    /** A file is taken for the same one while so many bytes before the point reached stay the same. */
    private static final int MARK_BYTES = 256;

    /**
     * Whole lines of the log.
     *
     * @param generation counts the times that the file was replaced before it
     * @param linesBefore in its own file
     * @param endNanos the time of its last tracepoint, or else of the last one before it
     */
    private record Block(byte[] text, int generation, int linesBefore, long endNanos) {}

    private final long windowNanos;
    private final Scratch scratch;
    private final Deque<Block> blocks = new ArrayDeque<>();
    private final TraceLine line = new TraceLine();
    private final DayClock clock = new DayClock();
    /** The lines before the first tracepoint, which name the JVM and its threads. */
    private final ByteArrayOutputStream header = new ByteArrayOutputStream();

    private @Nullable Input log;
    /** It stays open, so that its last lines can still be read after it has been renamed. */
    private @Nullable FileChannel followed;

    private byte[] mark = new byte[0];
    private long position;
    private int generation;
    private int linesRead;
    private long heldBytes;
    private long endNanos;

    public TraceTail(Duration window, Scratch scratch) {
        this.windowNanos = window.toNanos();
        this.scratch = scratch;
    }

    @Override
    public boolean advance(List<Input> files) throws IOException {
        if (files.isEmpty()) {
            return false;
        }
        log = files.getFirst();
        boolean hasNews = followed != null && followed.isOpen() && hasMark(followed) && readOn(followed);
        close();
        FileChannel file = FileChannel.open(log.content());
        followed = file;
        if (!hasMark(file)) {
            generation++;
            position = 0;
            linesRead = 0;
            mark = new byte[0];
        }
        return readOn(file) || hasNews;
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(followed);
        followed = null;
    }

    private boolean hasMark(FileChannel file) throws IOException {
        return Arrays.equals(mark, read(file, position - mark.length, mark.length));
    }

    /** Says whether there were new lines. */
    private boolean readOn(FileChannel file) throws IOException {
        long before = position;
        long size = file.size();
        boolean more = true;
        while (more && position < size) {
            Cancellation.check();
            more = take(read(file, position, BLOCK_BYTES));
        }
        return position > before;
    }

    @Override
    public Optional<Recording> snapshot() throws IOException {
        if (log == null || blocks.isEmpty()) {
            return Optional.empty();
        }
        Map<Input, Integer> parts = new LinkedHashMap<>();
        try {
            Map<Integer, List<Block>> generations = blocks.stream()
                    .collect(Collectors.groupingBy(Block::generation, TreeMap::new, Collectors.toList()));
            for (List<Block> ofOneFile : generations.values()) {
                addPart(log, ofOneFile, parts);
            }
            return TraceImporter.readExcerpts(parts);
        } finally {
            for (Input part : parts.keySet()) {
                Files.deleteIfExists(part.content());
            }
        }
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        header.writeTo(out);
        for (Block block : blocks) {
            out.write(block.text);
        }
    }

    /** Puts the blocks of one generation into a file, and notes what must be added to its lines' numbers. */
    private void addPart(Input source, List<Block> ofOneFile, Map<Input, Integer> parts) throws IOException {
        byte[] first = parts.isEmpty() ? header.toByteArray() : new byte[0];
        Path path = scratch.newFile();
        try (OutputStream out = Scratch.write(path)) {
            out.write(first);
            for (Block block : ofOneFile) {
                out.write(block.text);
            }
        }
        String name =
                ofOneFile.getFirst().generation == generation ? source.name() : source.name() + " (before rotation)";
        parts.put(source.withContent(path).named(name, true), ofOneFile.getFirst().linesBefore - countLines(first));
    }

    /** Takes the whole lines among the bytes, and says whether there were any. */
    private boolean take(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        int end = text.lastIndexOf('\n') + 1;
        if (end == 0 && bytes.length < BLOCK_BYTES) {
            return false;
        }
        end = end == 0 ? bytes.length : end;
        char[] chars = text.toCharArray();
        int start = blocks.isEmpty() && header.size() < BLOCK_BYTES ? firstTracepoint(text, chars, end) : 0;
        header.write(bytes, 0, start);
        linesRead += countLines(Arrays.copyOf(bytes, start));
        if (start < end) {
            noteLastTime(text, chars, end);
            add(new Block(Arrays.copyOfRange(bytes, start, end), generation, linesRead, endNanos));
        }
        position += end;
        mark = Arrays.copyOfRange(bytes, Math.max(0, end - MARK_BYTES), end);
        return true;
    }

    private int firstTracepoint(String text, char[] chars, int end) {
        int start = 0;
        while (start < end) {
            int lineEnd = text.indexOf('\n', start);
            if (lineEnd < 0 || line.parse(chars, start, lineEnd)) {
                break;
            }
            start = lineEnd + 1;
        }
        return start;
    }

    private void noteLastTime(String text, char[] chars, int end) {
        for (int lineEnd = end - 1; lineEnd > 0; ) {
            int start = text.lastIndexOf('\n', lineEnd - 1) + 1;
            if (line.parse(chars, start, lineEnd)) {
                endNanos = clock.since(line.timeOfDayNanos());
                return;
            }
            lineEnd = start - 1;
        }
    }

    private void add(Block block) {
        blocks.add(block);
        linesRead += countLines(block.text);
        heldBytes += block.text.length;
        while (heldBytes > MOST_BYTES || blocks.getFirst().endNanos < endNanos - windowNanos) {
            heldBytes -= blocks.removeFirst().text.length;
        }
    }

    private static int countLines(byte[] text) {
        int count = 0;
        for (byte character : text) {
            count += character == '\n' ? 1 : 0;
        }
        return count;
    }

    private static byte[] read(FileChannel file, long at, int most) throws IOException {
        return Channels.newInputStream(file.position(at)).readNBytes(most);
    }
}
