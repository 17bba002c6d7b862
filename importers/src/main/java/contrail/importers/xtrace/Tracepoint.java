package contrail.importers.xtrace;

import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tracepoint in hand, as trackers see it. One instance is reused for a whole log. */
final class Tracepoint {

    private String component = "";
    private int id;
    private long nanos;
    private int thread;
    private int file;
    private int line;
    private char[] chars = new char[256];
    private int length;

    void set(String componentName, TraceLine parsed, int fileId, int lineNumber) {
        component = componentName;
        id = parsed.id();
        file = fileId;
        line = lineNumber;
        length = 0;
        append(parsed.chars(), parsed.messageStart(), parsed.end());
    }

    void setTime(long timeNanos) {
        nanos = timeNanos;
    }

    void setThread(int threadId) {
        thread = threadId;
    }

    void append(char[] more, int from, int to) {
        if (length + to - from > chars.length) {
            chars = Arrays.copyOf(chars, 2 * (length + to - from));
        }
        System.arraycopy(more, from, chars, length, to - from);
        length += to - from;
    }

    void append(String more) {
        append(more.toCharArray(), 0, more.length());
    }

    void truncate(int newLength) {
        length = newLength;
    }

    String component() {
        return component;
    }

    int id() {
        return id;
    }

    long nanos() {
        return nanos;
    }

    int thread() {
        return thread;
    }

    /** The text id of the source's name. */
    int file() {
        return file;
    }

    int line() {
        return line;
    }

    char[] chars() {
        return chars;
    }

    int length() {
        return length;
    }

    String message() {
        return new String(chars, 0, length);
    }

    /** A copy, for a tracker that waits for this point's partner. */
    Seen seen() {
        return new Seen(nanos, thread, file, line);
    }

    /** The message's groups, if it begins as the pattern does. */
    Optional<MatchResult> match(Pattern pattern) {
        Matcher matcher = pattern.matcher(message());
        return matcher.lookingAt() ? Optional.of(matcher) : Optional.empty();
    }

    /** When, on which thread and on which line a tracepoint was seen. */
    record Seen(long nanos, int thread, int file, int line) {
        /** Starts a row that lasts from this point to the time, and leads back to its line. */
        TableBuilder addTo(TableBuilder table, long endNanos) {
            return table.add(nanos, endNanos - nanos, thread, 0)
                    .set(Field.FILE, file)
                    .set(Field.LINE, line);
        }
    }
}
