package contrail.views.export;

import contrail.model.Cancellation;
import contrail.model.TextOptions;
import contrail.model.data.text.ControlCharacters;
import contrail.model.schema.ValueType;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Block;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes a report as one HTML page. It holds no script and no link, and text stays text. */
final class HtmlWriter {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <style>
            body { font: 14px/1.45 Roboto, Arial, sans-serif; color: #1e1f22; background: #fff; max-width: 1100px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word; print-color-adjust: exact }
            h1 { font-size: 22px; margin-bottom: 0 } h1 + p { margin-top: .2em } h2 { font-size: 17px; margin-top: 1.8em } h3 { font-size: 14px; margin: 1.4em 0 .4em }
            table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
            th, td { text-align: left; vertical-align: top; padding: 3px 12px 3px 0; border-bottom: 1px solid #ebecf0 }
            td { overflow-wrap: anywhere; min-width: 6em } th { color: #6c707e; font-weight: normal } .pairs th { width: 14em }
            .n { text-align: right } td.n { white-space: nowrap; min-width: 0 }
            figure { margin: 1.2em 0; border: 1px solid #ebecf0 } figure > svg { width: 100%; height: auto; display: block }
            .info, .calm, .warning, .critical, blockquote { border-left: 3px solid #c9ccd6; padding: 6px 12px; margin: .8em 0 }
            .calm { border-color: #369650 } .warning { border-color: #e8a33d; background: #fffaf0 } .critical { border-color: #d1242f; background: #fff5f5 }
            blockquote { border-color: #3574f0; white-space: pre-wrap }
            .lead { font-weight: bold } .muted { color: #6c707e }
            pre { margin: 0 0 1.4em; padding: 8px 12px; background: #f7f8fa; font-size: 12px; white-space: pre-wrap; overflow-wrap: anywhere }
            details { border-top: 1px solid #ebecf0; padding: 6px 0 } summary { cursor: pointer; font-weight: bold }
            @page { margin: 14mm }
            @media print {
              body { font-size: 11px; margin: 0; padding: 0 } table { font-size: 9px } pre { font-size: 10px }
              h1, h2, h3, summary { break-after: avoid } figure, pre, tr, p { break-inside: avoid } h1 ~ h1 { break-before: page }
              details:not([open]) summary::after { content: " (folded; open it to print it)"; font-weight: normal; color: #6c707e }
            }
            </style>
            """;

    private final StringBuilder html = new StringBuilder(HEAD);
    private final TextOptions options;

    private final DisplayOptions display;

    private HtmlWriter(DisplayOptions display) {
        this.display = display;
        options = display.text();
    }

    static String write(String title, List<Block> blocks, DisplayOptions display) {
        HtmlWriter writer = new HtmlWriter(display);
        writer.element("title", "", title);
        writer.html.append("</head><body>\n");
        blocks.forEach(writer::add);
        return writer.html.append("</body></html>\n").toString();
    }

    private void add(Block block) {
        Cancellation.check();
        if (block.isEmpty()) {
            return;
        }
        switch (block) {
            case Block.Heading(int level, String text) -> element("h" + level, "", text);
            case Block.Paragraph(Block.Tone tone, String text) -> element("p", styleOf(tone), text);
            case Block.Callout callout -> callout(callout);
            case Block.Quote(String text) ->
                html.append(options.forNotes()
                        .shown(text)
                        .lines()
                        .map(HtmlWriter::asText)
                        .collect(Collectors.joining("\n", "<blockquote>", "</blockquote>\n")));
            case Block.Figure figure ->
                html.append("<figure>").append(Sheet.of(figure, display).svg()).append("</figure>\n");
            case Block.Table table -> table(table);
            case Block.Pairs pairs -> pairs(pairs);
            case Block.Pair _, Block.Share _, Block.Stack _ -> add(block.inert());
            case Block.Code(String heading, List<String> lines, Set<String> marked, String _) -> {
                element("h3", "", heading);
                html.append(lines.stream()
                        .map(line -> marked.contains(line) ? "<b>" + escape(line) + "</b>" : escape(line))
                        .collect(Collectors.joining("\n", "<pre>", "</pre>\n")));
            }
            case Block.Fold(String title, List<Block> blocks) -> {
                html.append("<details>");
                element("summary", "", title);
                blocks.forEach(this::add);
                html.append("</details>\n");
            }
        }
    }

    private void callout(Block.Callout callout) {
        html.append("<p class=\"" + styleOf(callout.tone()) + "\"><b>" + escape(callout.title()) + "</b> ");
        html.append("<span class=\"muted\">" + escape(callout.label()) + "</span><br>" + escape(callout.detail())
                + "</p>\n");
    }

    private void pairs(Block.Pairs pairs) {
        html.append("<table class=\"pairs\">");
        for (Map.Entry<String, String> pair : pairs.values()) {
            html.append("<tr><th>" + escape(pair.getKey()) + "</th><td>" + escape(pair.getValue()) + "</td></tr>\n");
        }
        html.append("</table>\n");
    }

    private void table(Block.Table table) {
        if (!table.heading().isEmpty()) {
            element("h3", "", table.heading());
        }
        List<String> styles = table.listing().shownColumns().stream()
                .map(column -> column.type() == ValueType.TEXT ? "" : "n")
                .toList();
        html.append("<table><thead><tr>");
        for (int i = 0; i < styles.size(); i++) {
            element("th", styles.get(i), table.listing().shownColumns().get(i).title());
        }
        html.append("</tr></thead>");
        for (List<String> row : table.cells(options)) {
            html.append("<tr>");
            for (int i = 0; i < row.size(); i++) {
                element("td", styles.get(i), row.get(i));
            }
            html.append("</tr>");
        }
        html.append("</table>\n");
    }

    private void element(String tag, String styleClass, String text) {
        String attribute = styleClass.isEmpty() ? "" : " class=\"" + styleClass + "\"";
        html.append("<" + tag + attribute + ">" + escape(text) + "</" + tag + ">\n");
    }

    private static String styleOf(Block.Tone tone) {
        return tone.name().toLowerCase(Locale.ROOT);
    }

    private String escape(String text) {
        return asText(options.shown(text));
    }

    private static String asText(String text) {
        return ControlCharacters.blanked(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replaceAll("\\p{Cs}", " ");
    }
}
