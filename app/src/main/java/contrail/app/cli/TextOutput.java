package contrail.app.cli;

import contrail.model.TextOptions;
import contrail.model.data.text.ControlCharacters;
import contrail.model.data.text.Units;
import contrail.model.schema.Attribute;
import contrail.model.schema.Listing;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;

/** Results as aligned tables, for people. */
final class TextOutput {
    private static final int MOST_ROWS = 25;
    private static final int WIDEST_COLUMN = 100;

    private TextOutput() {}

    static void write(Result result, boolean everyRow, TextOptions options, PrintWriter out) {
        out.println(printable(result.source()));
        result.lead().forEach(sentence -> out.println("  " + printable(options.shown(sentence))));
        for (Listing<?> listing : result.listings()) {
            if (listing.isOnRequest() && !everyRow) {
                out.println();
                out.println(listing.title() + ": see --table " + listing.key());
            } else {
                table(listing, everyRow ? Integer.MAX_VALUE : MOST_ROWS, options, out);
            }
        }
        out.println();
    }

    /** Names from a recording must not steer the terminal. */
    static String printable(String text) {
        return ControlCharacters.blanked(text);
    }

    private static <T> void table(Listing<T> listing, int mostRows, TextOptions options, PrintWriter out) {
        if (listing.shownColumns().isEmpty()
                || listing.title().isEmpty()
                || listing.rows().isEmpty()) {
            return;
        }
        out.println();
        out.println(heading(listing, mostRows));
        rows(listing, mostRows, options, out);
    }

    /** The rows are read twice, for their widths and to be written, so that no more than one is held. */
    static <T> void rows(Listing<T> listing, int mostRows, TextOptions options, PrintWriter out) {
        List<Attribute<T>> columns = listing.shownColumns();
        List<T> rows =
                listing.rows().subList(0, Math.min(mostRows, listing.rows().size()));
        List<String> titles = columns.stream().map(Attribute::title).toList();
        int[] widths = titles.stream().mapToInt(String::length).toArray();
        for (T row : rows) {
            List<String> cells = cells(columns, row, options);
            Arrays.setAll(widths, i -> Math.max(widths[i], cells.get(i).length()));
        }
        StringBuilder layout = new StringBuilder();
        for (int i = 0; i < columns.size(); i++) {
            layout.append(columns.get(i).type() == ValueType.TEXT ? "  %-" : "  %")
                    .append(Math.min(widths[i], WIDEST_COLUMN))
                    .append('s');
        }
        out.println(String.format(layout.toString(), titles.toArray()).stripTrailing());
        for (T row : rows) {
            out.println(String.format(
                            layout.toString(), cells(columns, row, options).toArray())
                    .stripTrailing());
        }
    }

    private static <T> List<String> cells(List<Attribute<T>> columns, T row, TextOptions options) {
        return columns.stream()
                .map(column -> printable(column.format(row, options)))
                .toList();
    }

    private static String heading(Listing<?> listing, int mostRows) {
        if (listing.rows().size() <= mostRows) {
            return listing.title();
        }
        return listing.title() + " (first " + mostRows + " of "
                + Units.count(listing.rows().size()) + "; all with --table " + listing.key() + ")";
    }
}
