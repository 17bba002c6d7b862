package contrail.views.pages.query;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Marks the words of a query with the style classes that colour them. */
final class SqlColours {
    static final List<String> KEYWORDS = List.of(
            ("SELECT DISTINCT FROM WHERE GROUP BY HAVING ORDER LIMIT OFFSET AS ON USING JOIN LEFT RIGHT INNER FULL CROSS"
                            + " WITH UNION ALL EXCEPT INTERSECT AND OR NOT IN IS NULL LIKE BETWEEN EXISTS CASE WHEN THEN ELSE END ASC DESC OVER PARTITION FILTER CAST INTERVAL TRUE FALSE")
                    .split(" "));

    private static final List<String> KINDS = List.of("comment", "text", "name", "number", "keyword");
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>--.*|(?s:/\\*.*?\\*/))|(?<text>'[^']*'?)|(?<name>\"[^\"]*\"?)|(?<number>\\b\\d[\\d._]*)"
                    + "|(?<keyword>\\b(?:" + String.join("|", KEYWORDS) + ")\\b)",
            Pattern.CASE_INSENSITIVE);

    private SqlColours() {}

    static StyleSpans<Collection<String>> of(String query) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        int end = 0;
        for (Matcher token = TOKEN.matcher(query); token.find(); end = token.end()) {
            spans.add(List.of(), token.start() - end);
            for (String kind : KINDS) {
                if (token.group(kind) != null) {
                    spans.add(List.of("sql-" + kind), token.end() - token.start());
                }
            }
        }
        spans.add(List.of(), query.length() - end);
        return spans.create();
    }
}
