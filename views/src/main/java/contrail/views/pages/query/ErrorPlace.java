package contrail.views.pages.query;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The word of a query at which an error lies.
 *
 * @param end the index after its last character
 * @param line counted from 1, as the column is
 */
record ErrorPlace(int start, int end, int line, int column) {
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"?|'[^']*'?|[\\p{L}\\p{N}_.$]+|\\S");

    /** An error at the end of the query, where something is missing, marks nothing. */
    static ErrorPlace of(String query, int position) {
        int start = Math.clamp(position, 0, query.length());
        Matcher word = WORD.matcher(query).region(start, query.length());
        int end = word.lookingAt() ? word.end() : start;
        String before = query.substring(0, start);
        int line =
                1 + (int) before.chars().filter(character -> character == '\n').count();
        int column = 1 + before.codePointCount(before.lastIndexOf('\n') + 1, start);
        return new ErrorPlace(start, end, line, column);
    }

    String words() {
        return "Line " + line + ", column " + column;
    }
}
