package contrail.views.draw;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where a name that is wider than its line is best broken: between its parts, or else between its words. */
public final class LineBreaks {
    private static final String SEPARATORS = "./\\$:,;=&?|#@(<[_-";
    private static final Pattern WORD = Pattern.compile("\\S++");

    private LineBreaks() {}

    /** The text with line breaks inside the words that are wider than the room. Wrapping at spaces is left to the caller. */
    public static String insideLongWords(String text, double size, boolean bold, double room) {
        return WORD.matcher(text).replaceAll(word -> {
            List<String> lines = ofName(word.group(), size, bold, room);
            return Matcher.quoteReplacement(String.join("\n", lines));
        });
    }

    /** The lines of a name. Each has at least one character, however small the room. */
    public static List<String> ofName(String name, double size, boolean bold, double room) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (start < name.length()) {
            int end = lineEnd(name, start, size, bold, room);
            lines.add(name.substring(start, end));
            start = end;
        }
        return lines;
    }

    /** Whether a line that ends before this position ends between two parts of the name. A number is one part. */
    public static boolean isBetweenParts(String name, int position) {
        char before = name.charAt(position - 1);
        char after = name.charAt(position);
        boolean insideNumber = before == '.'
                && position > 1
                && Character.isDigit(name.charAt(position - 2))
                && Character.isDigit(after);
        boolean followsSeparator = before == ' ' || SEPARATORS.indexOf(before) >= 0;
        return position > 1 && followsSeparator && SEPARATORS.indexOf(after) < 0 && !insideNumber;
    }

    private static int lineEnd(String name, int start, double size, boolean bold, double room) {
        int fitting = fittingEnd(name, start, size, bold, room);
        if (fitting == name.length()) {
            return fitting;
        }
        for (int end = fitting; end > start; end--) {
            if (isBetweenParts(name, end)) {
                return end;
            }
        }
        for (int end = fitting; end > start; end--) {
            if (Character.isLowerCase(name.charAt(end - 1)) && Character.isUpperCase(name.charAt(end))) {
                return end;
            }
        }
        return fitting;
    }

    private static int fittingEnd(String name, int start, double size, boolean bold, double room) {
        double used = 0;
        int end = start;
        while (end < name.length()) {
            int next = name.offsetByCodePoints(end, 1);
            used += Typeface.width(name.substring(end, next), size, bold);
            if (used > room && end > start) {
                break;
            }
            end = next;
        }
        return end;
    }

    /** Breaks at the last space that fits, or inside a word that is wider than the line. */
    static int atSpace(String text, double size, double width) {
        String fitting = Typeface.elide(text, size, false, width);
        if (fitting.equals(text)) {
            return text.length();
        }
        int space = fitting.lastIndexOf(' ');
        return space > 0 ? space : lineEnd(text, 0, size, false, width);
    }
}
