package contrail.importers.files;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A node in the tree of the prefixes that a log has. A prefix is a row of words and signs, in which every number, id, date and time counts as the same. So all lines of one writer have one shape, while "web-1 |" and "web-2 |" differ.
 */
final class PrefixShape {
    static final int LONGEST_PREFIX = 500;

    private static final String ANY_NUMBER = "0";
    private static final int SHORTEST_ID = 8;

    /** Hexadecimal digits, perhaps in the groups of a UUID or behind a word, or a long run of letters and digits. */
    private static final Pattern ID =
            Pattern.compile("(?:\\p{Alpha}+-)?\\p{XDigit}{8,}(?:-\\p{XDigit}{4,})*|(?=.*\\d)\\p{Alnum}{20,}");

    private static final Set<String> CALENDAR_WORDS =
            Set.of("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu Fri Sat Sun AM PM".split(" "));

    /** The shape that a line has, and the index at which the line's own text begins. */
    record Match(PrefixShape shape, int textStart) {}

    private final @Nullable PrefixShape parent;
    private final Map<String, PrefixShape> longer = new HashMap<>();
    private int gap = Integer.MAX_VALUE;
    private boolean hasBody;
    private boolean isWriter;

    /** Makes the root, which is the shape of a line without a prefix. */
    PrefixShape() {
        this(null);
    }

    private PrefixShape(@Nullable PrefixShape parent) {
        this.parent = parent;
    }

    /** Returns the shape of a prefix, which is added under this root if it is new. */
    PrefixShape add(String prefix) {
        PrefixShape shape = this;
        for (int at = skipBlanks(prefix, 0); at < prefix.length(); ) {
            int end = tokenEnd(prefix, at);
            PrefixShape shorter = shape;
            shape = shorter.longer.computeIfAbsent(key(prefix, at, end), _ -> new PrefixShape(shorter));
            at = skipBlanks(prefix, end);
        }
        return shape;
    }

    /** Notes that a heading followed this shape after so many blanks. */
    void sawHeading(int blanks) {
        gap = Math.min(gap, blanks);
    }

    void sawBody() {
        hasBody = true;
    }

    /** Returns this shape or the longest beginning of it that stood in front of a body line. */
    Optional<PrefixShape> withBody() {
        PrefixShape shape = this;
        while (shape != null && !shape.hasBody) {
            shape = shape.parent;
        }
        return Optional.ofNullable(shape);
    }

    /** Marks this as the prefix of a program that wrote the text which is looked for. */
    void markWriter() {
        isWriter = true;
        if (gap == Integer.MAX_VALUE) {
            gap = parent == null ? 0 : 1;
        }
    }

    /** Says whether this is a writer whose lines have nothing in front of them. */
    boolean isBareWriter() {
        return isWriter && parent == null && gap == 0;
    }

    /** Finds the longest prefix of a writer under this root that the line begins with. */
    Optional<Match> match(String line) {
        Match found = null;
        PrefixShape shape = this;
        int end = 0;
        while (shape != null) {
            int next = skipBlanks(line, end);
            if (shape.isWriter) {
                found = new Match(shape, Math.min(next, end + shape.gap));
            }
            if (next == line.length() || shape.longer.isEmpty()) {
                break;
            }
            end = tokenEnd(line, next);
            shape = shape.longer.get(key(line, next, end));
        }
        return Optional.ofNullable(found);
    }

    private static String key(String line, int start, int end) {
        if (Character.isDigit(line.charAt(start)) || idEnd(line, start) > start) {
            return ANY_NUMBER;
        }
        String token = line.substring(start, end);
        return CALENDAR_WORDS.contains(token) ? ANY_NUMBER : token;
    }

    private static int tokenEnd(String line, int start) {
        int idEnd = idEnd(line, start);
        if (idEnd > start) {
            return idEnd;
        }
        char first = line.charAt(start);
        if (Character.isDigit(first)) {
            return numberEnd(line, start);
        }
        return Character.isLetter(first) ? wordEnd(line, start) : start + 1;
    }

    /** Returns the end of the id of a request or a trace that begins here, or else the start. */
    private static int idEnd(String line, int start) {
        int at = start;
        while (at < line.length()
                && (Character.isLetterOrDigit(line.charAt(at)) || (at > start && line.charAt(at) == '-'))) {
            at++;
        }
        return at - start >= SHORTEST_ID && ID.matcher(line).region(start, at).matches() ? at : start;
    }

    /** A number takes in the signs between the parts of a date or a time. */
    private static int numberEnd(String line, int start) {
        int at = start;
        while (isDigitAt(line, at) || (isDigitAt(line, at + 1) && "-:./,+T".indexOf(line.charAt(at)) >= 0)) {
            at++;
        }
        return line.startsWith("Z", at) ? at + 1 : at;
    }

    /** A word takes in the digits that tell writers apart, as in "web-1" and "java[4711]". */
    private static int wordEnd(String line, int start) {
        int at = start;
        while (at < line.length() && Character.isLetter(line.charAt(at))) {
            at++;
        }
        if (at - start <= 3 && CALENDAR_WORDS.contains(line.substring(start, at))) {
            return at;
        }
        while (at < line.length()
                && (Character.isLetterOrDigit(line.charAt(at)) || "_-.[".indexOf(line.charAt(at)) >= 0)) {
            at++;
        }
        return at;
    }

    private static boolean isDigitAt(String line, int at) {
        return at < line.length() && Character.isDigit(line.charAt(at));
    }

    private static int skipBlanks(String line, int start) {
        int at = start;
        while (at < line.length() && (line.charAt(at) == ' ' || line.charAt(at) == '\t')) {
            at++;
        }
        return at;
    }
}
