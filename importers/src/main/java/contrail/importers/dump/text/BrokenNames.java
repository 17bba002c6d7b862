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
            if (hasQuote && CLOSES.matcher(line).find() && !leavesOwnerOpen(line)) {
                next.accept(String.join("\n", pieces));
                pieces.clear();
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

    private static boolean isWholeHeading(String line) {
        Matcher opens = HEADING_OPENS.matcher(line);
        return opens.lookingAt() && CLOSES.matcher(line).find(opens.end());
    }

    private static boolean leavesHeadingOpen(String line) {
        Matcher opens = HEADING_OPENS.matcher(line);
        return opens.lookingAt() && !CLOSES.matcher(line).find(opens.end());
    }

    private static boolean leavesOwnerOpen(String line) {
        if (!line.contains("by \"") && !line.contains("by: \"") && !line.contains("owner \"")) {
            return false;
        }
        Matcher opens = OWNER_OPENS.matcher(line);
        return opens.find() && !CLOSES.matcher(line).find(opens.end());
    }
}
