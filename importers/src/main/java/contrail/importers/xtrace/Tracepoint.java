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

    String component = "";
    int id;
    long timeOfDay;
    long threadAddress;

    /** Whether lines without a tracepoint continue its message, as they do where a formatter wrote it. */
    boolean continues;

    /** The text id of the source's name. */
    int file;

    int line;

    // The time in the log and the thread's id are set last, just before the trackers see it.
    long nanos;
    int thread;

    // The message.
    char[] chars = new char[256];
    int length;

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
