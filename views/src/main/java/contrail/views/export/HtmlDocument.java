package contrail.views.export;

import contrail.model.ControlCharacters;
import contrail.model.TextOptions;
import contrail.model.Units;
import contrail.model.findings.Finding;
import contrail.model.listing.Attribute;
import contrail.model.listing.Listing;
import contrail.model.listing.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A self-contained HTML page. It holds no script and no link, and text that is put into it stays text. */
final class HtmlDocument {
    private static final int MOST_ROWS = 15;
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <style>
            body { font: 14px/1.45 Roboto, Arial, sans-serif; color: #1e1f22; max-width: 1100px; margin: 2em auto; padding: 0 1em }
            h1 { font-size: 22px } h2 { font-size: 17px; margin-top: 1.8em } h3 { font-size: 14px; margin: 1.4em 0 .4em }
            table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
            th, td { text-align: left; vertical-align: top; padding: 3px 12px 3px 0; border-bottom: 1px solid #ebecf0; overflow-wrap: anywhere }
            th { color: #6c707e; font-weight: normal; white-space: nowrap } .n { text-align: right; white-space: nowrap }
            figure { margin: 1.5em 0; border: 1px solid #ebecf0 } figure > svg { width: 100%; height: auto; display: block }
            .finding { border-left: 3px solid #c9ccd6; padding-left: 10px } .warning { border-color: #e8a33d } .critical { border-color: #d1242f }
            .lead { font-weight: bold } .muted { color: #6c707e } pre { margin: 0 0 1.4em; font-size: 12px; overflow-x: auto }
            </style>
            """;

    private final StringBuilder html = new StringBuilder(HEAD);
    private final TextOptions options;

    HtmlDocument(String title, TextOptions options) {
        this.options = options;
        element("title", "", title);
        html.append("</head><body>\n");
    }

    void element(String tag, String styleClass, String text) {
        String attribute = styleClass.isEmpty() ? "" : " class=\"" + styleClass + "\"";
        html.append("<" + tag + attribute + ">" + escape(text) + "</" + tag + ">\n");
    }

    void pairs(Map<String, String> values) {
        html.append("<table>");
        values.forEach(
                (name, value) -> html.append("<tr><th>" + escape(name) + "</th><td>" + escape(value) + "</td></tr>\n"));
        html.append("</table>\n");
    }

    void finding(Finding finding) {
        html.append("<p class=\"finding " + finding.severity() + "\"><b>" + escape(finding.title()) + "</b> ");
        html.append(
                "<span class=\"muted\">" + finding.severity() + "</span><br>" + escape(finding.detail()) + "</p>\n");
    }

    /** Gives nothing if there are no lines. */
    void lines(String heading, List<String> lines) {
        lines(heading, lines, Set.of());
    }

    /** The lines that are among the marked ones are in bold. */
    void lines(String heading, List<String> lines, Set<String> marked) {
        if (!lines.isEmpty()) {
            element("h3", "", heading);
            html.append(lines.stream()
                    .map(line -> marked.contains(line) ? "<b>" + escape(line) + "</b>" : escape(line))
                    .collect(Collectors.joining("\n", "<pre>", "</pre>\n")));
        }
    }

    void figure(Sheet sheet) {
        html.append("<figure>").append(sheet.svg()).append("</figure>\n");
    }

    /** Gives the first rows, and nothing for a listing without any. */
    <T> void table(Listing<T> listing) {
        List<T> rows = listing.rows();
        if (rows.isEmpty()) {
            return;
        }
        String cut = rows.size() > MOST_ROWS ? " (first " + MOST_ROWS + " of " + Units.count(rows.size()) + ")" : "";
        element("h3", "", listing.title() + cut);
        html.append("<table><tr>");
        listing.shownColumns().forEach(column -> element("th", styleOf(column), column.title()));
        for (T row : rows.subList(0, Math.min(MOST_ROWS, rows.size()))) {
            html.append("</tr><tr>");
            listing.shownColumns().forEach(column -> element("td", styleOf(column), column.format(row, options)));
        }
        html.append("</tr></table>\n");
    }

    String finish() {
        return html.append("</body></html>\n").toString();
    }

    private static String styleOf(Attribute<?> column) {
        return column.type() == ValueType.TEXT ? "" : "n";
    }

    private String escape(String text) {
        return ControlCharacters.blanked(options.shown(text))
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replaceAll("\\p{Cs}", " ");
    }
}
