package contrail.app.cli;

import contrail.model.ControlCharacters;
import contrail.model.TextOptions;
import contrail.model.Units;
import contrail.model.listing.Attribute;
import contrail.model.listing.Listing;
import contrail.model.listing.Result;
import contrail.model.listing.ValueType;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Results as aligned tables, for people. */
final class TextOutput {
    private static final int MOST_ROWS = 25;
    private static final int WIDEST_COLUMN = 100;

    private TextOutput() {}

    static void write(Result result, boolean everyRow, TextOptions options, PrintWriter out) {
        out.println(printable(result.source()));
        result.lead().forEach(sentence -> out.println("  " + printable(options.shown(sentence))));
        result.listings().forEach(listing -> table(listing, everyRow ? Integer.MAX_VALUE : MOST_ROWS, options, out));
        out.println();
    }

    /** Names from a recording must not steer the terminal. */
    static String printable(String text) {
        return ControlCharacters.blanked(text);
    }

    private static <T> void table(Listing<T> listing, int mostRows, TextOptions options, PrintWriter out) {
        List<Attribute<T>> columns = listing.shownColumns();
        if (listing.rows().isEmpty() || columns.isEmpty() || listing.title().isEmpty()) {
            return;
        }
        List<List<String>> lines = new ArrayList<>();
        lines.add(columns.stream().map(Attribute::title).toList());
        for (T row : listing.rows().subList(0, Math.min(mostRows, listing.rows().size()))) {
            lines.add(columns.stream()
                    .map(column -> printable(column.format(row, options)))
                    .toList());
        }
        StringBuilder layout = new StringBuilder();
        for (int i = 0; i < columns.size(); i++) {
            layout.append(columns.get(i).type() == ValueType.TEXT ? "  %-" : "  %")
                    .append(width(lines, i))
                    .append('s');
        }
        out.println();
        out.println(heading(listing, mostRows));
        lines.forEach(line ->
                out.println(String.format(layout.toString(), line.toArray()).stripTrailing()));
    }

    private static int width(List<List<String>> lines, int column) {
        int widest =
                lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(1);
        return Math.clamp(widest, 1, WIDEST_COLUMN);
    }

    private static String heading(Listing<?> listing, int mostRows) {
        if (listing.rows().size() <= mostRows) {
            return listing.title();
        }
        return listing.title() + " (first " + mostRows + " of "
                + Units.count(listing.rows().size()) + "; all with --table " + listing.key() + ")";
    }
}
