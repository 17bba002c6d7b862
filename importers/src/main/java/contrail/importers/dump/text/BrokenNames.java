package contrail.importers.dump.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Joins the lines that a line break in a thread's name has torn apart. No layout but JSON escapes it. */
final class BrokenNames {
    private static final int MOST_LINES = 100;
    /** A name opens at the start of a heading, and after the words that bring in an owner. */
    private static final Pattern HEADING_OPENS =
            Pattern.compile("\\s*+(?:#\\d+ |[23](?:XM|LK)[A-Z]+ +(?:Thread )?)?\"");

    private static final Pattern OWNER_OPENS = Pattern.compile("(?:[Oo]wned by:?|held by|locked by|: owner) \"");
    /** A name may hold quotes, so only what follows a quote shows that it is the last. */
    private static final Pattern CLOSES = Pattern.compile("\"(?::?\\s*+$| +(?:#\\d|daemon |(?:os_)?prio=|tid=|Id=|t@"
            + "|- Thread t@|\\(?(?:J9VM|TID:)|\\(0x|virtual\\b|" + CommonLines.STATE_NAME + "))");

    private final Consumer<String> next;
    private final List<String> pieces = new ArrayList<>();

    BrokenNames(Consumer<String> next) {
        this.next = next;
    }

    void line(String line) {
        boolean hasQuote = line.indexOf('"') >= 0;
        if (!pieces.isEmpty() && (pieces.size() == MOST_LINES || (hasQuote && isWholeHeading(line)))) {
            flush();
        }
        if (!pieces.isEmpty()) {
            pieces.add(line);
            if (hasQuote) {
                passOnIfClosed(line);
            }
        } else if (hasQuote && (leavesHeadingOpen(line) || leavesOwnerOpen(line))) {
            pieces.add(line);
        } else {
            next.accept(line);
        }
    }

    /** Passes on the lines that were held back for a name that never closed. */
    void flush() {
        pieces.forEach(next);
        pieces.clear();
    }

    private void passOnIfClosed(String last) {
        String joined = String.join("\n", pieces);
        if (closes(joined, joined.length() - last.length()) && !leavesOwnerOpen(last)) {
            next.accept(joined);
            pieces.clear();
        }
    }

    /** A quote at the very end closes the name only if it pairs up; otherwise it just ends a line of the name. */
    private static boolean closes(String text, int from) {
        Matcher closes = CLOSES.matcher(text);
        if (!closes.find(from)) {
            return false;
        }
        boolean isBareQuote = closes.group().strip().equals("\"");
        return !isBareQuote || text.chars().filter(c -> c == '"').count() % 2 == 0;
    }

    private static boolean isWholeHeading(String line) {
        Matcher opens = HEADING_OPENS.matcher(line);
        return opens.lookingAt() && closes(line, opens.end());
    }

    private static boolean leavesHeadingOpen(String line) {
        Matcher opens = HEADING_OPENS.matcher(line);
        return opens.lookingAt() && !closes(line, opens.end());
    }

    private static boolean leavesOwnerOpen(String line) {
        if (!line.contains("by \"") && !line.contains("by: \"") && !line.contains("owner \"")) {
            return false;
        }
        Matcher opens = OWNER_OPENS.matcher(line);
        return opens.find() && !closes(line, opens.end());
    }
}
