package contrail.importers.files;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Cancellation;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a text file line by line in constant memory. The current line is a slice of a buffer that the next overwrites. */
public final class TextLines implements Closeable {
    private static final int USUAL_LONGEST_LINE = 1 << 20;
    private static final int READ_CHARS = 1 << 16;

    private final Reader reader;
    private final int longestLine;
    private char[] chars = new char[2 * READ_CHARS];
    private int start;
    private int end;
    private int next;
    private int limit;
    private int number;
    private long consumed;
    private boolean inLongLine;
    private boolean afterReturn;

    /** The text is UTF-8 unless a byte order mark says otherwise. Bytes that do not decode become U+FFFD. */
    public TextLines(Path file) throws IOException {
        this(file, USUAL_LONGEST_LINE);
    }

    /** A line is cut to the longest length given. */
    TextLines(Path file, int longestLine) throws IOException {
        this.longestLine = longestLine;
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 16))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        reader = new InputStreamReader(in, requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
    }

    /** Moves to the next line, or says that there is none. Lines end in LF, CR or both. */
    public boolean advance() throws IOException {
        int at = next;
        while (true) {
            at = endOfLine(at);
            if (at < limit) {
                boolean isRest = inLongLine || (afterReturn && at == next && chars[at] == '\n');
                afterReturn = chars[at] == '\r';
                inLongLine = false;
                if (!isRest) {
                    return found(at, at + 1);
                }
                next = ++at;
            } else if (inLongLine || limit - next < longestLine) {
                at = inLongLine ? 0 : limit - next;
                if (!refill(at)) {
                    return at > 0 && found(at, at);
                }
            } else {
                inLongLine = true;
                return found(limit, limit);
            }
        }
    }

    public char[] chars() {
        return chars;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Counted from 1. */
    public int number() {
        return number;
    }

    public long charsRead() {
        return consumed;
    }

    public String text() {
        return new String(chars, start, end - start);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    /** Also mends the no-break spaces of text that was copied from a web page or a ticket. */
    private int endOfLine(int from) {
        for (int at = from; at < limit; at++) {
            char c = chars[at];
            if (c == '\u00a0') {
                chars[at] = ' ';
            } else if (c <= '\r' && (c == '\n' || c == '\r')) {
                return at;
            }
        }

        return limit;
    }

    private boolean found(int lineEnd, int nextStart) {
        start = next;
        end = lineEnd;
        next = nextStart;
        number++;
        return true;
    }

    private boolean refill(int kept) throws IOException {
        Cancellation.check();
        if (limit > kept) {
            System.arraycopy(chars, limit - kept, chars, 0, kept);
        }
        if (kept == chars.length) {
            chars = Arrays.copyOf(chars, Math.min(longestLine, 2 * kept));
        }
        next = 0;
        int count = reader.read(chars, kept, Math.min(READ_CHARS, chars.length - kept));
        limit = kept + Math.max(0, count);

        consumed += Math.max(0, count);
        return count >= 0;
    }
}
