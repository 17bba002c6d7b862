package contrail.views.export;

import contrail.model.Units;
import contrail.model.listing.Attribute;
import contrail.model.listing.Listing;
import contrail.model.listing.ValueType;
import contrail.views.draw.Chart;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns what pages give into the blocks of a report. */
record PartBlocks(DisplayOptions display) {
    private static final int WIDTH = 1100;
    private static final int MOST_ROWS = 15;

    List<Block> of(List<Page.ReportPart> parts) {
        return parts.stream().flatMap(part -> of(part).stream()).toList();
    }

    /** Gives nothing if there are no lines. */
    static List<Block> code(String heading, List<String> lines, Set<String> marked) {
        return lines.isEmpty() ? List.of() : List.of(new Block.Heading(3, heading), new Block.Code(lines, marked));
    }

    private List<Block> of(Page.ReportPart part) {
        return switch (part) {
            case Page.ReportPart.Figure(Chart chart, int height) ->
                List.of(new Block.Figure(new Sheet(chart, display, WIDTH, height)));
            case Page.ReportPart.Table(Listing<?> listing) -> table(listing);
            case Page.ReportPart.Lines(String heading, List<String> lines) -> code(heading, lines, Set.of());
            case Page.ReportPart.Pairs(Map<String, String> values) ->
                List.of(new Block.Pairs(List.copyOf(values.entrySet())));
            case Page.ReportPart.Lead(String text) -> List.of(new Block.Paragraph(Block.Tone.LEAD, text));
            case Page.ReportPart.Note(String text) ->
                text.isEmpty() ? List.of() : List.of(new Block.Paragraph(Block.Tone.MUTED, text));
        };
    }

    /** Gives the first rows, and nothing for a listing without any. */
    private <T> List<Block> table(Listing<T> listing) {
        List<T> rows = listing.rows();
        if (rows.isEmpty()) {
            return List.of();
        }
        String cut = rows.size() > MOST_ROWS ? " (first " + MOST_ROWS + " of " + Units.count(rows.size()) + ")" : "";
        List<Attribute<T>> shown = listing.shownColumns();
        List<Block.Column> columns = shown.stream()
                .map(column -> new Block.Column(column.title(), column.type() != ValueType.TEXT))
                .toList();
        List<List<String>> cells = new ArrayList<>();
        for (T row : rows.subList(0, Math.min(MOST_ROWS, rows.size()))) {
            cells.add(shown.stream()
                    .map(column -> column.format(row, display.text()))
                    .toList());
        }
        return List.of(new Block.Heading(3, listing.title() + cut), new Block.Table(columns, cells));
    }
}
