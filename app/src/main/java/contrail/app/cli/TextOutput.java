package contrail.app.cli;

import contrail.model.Units;
import contrail.views.draw.Look;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Results as aligned tables, for people. */
final class TextOutput {
    private static final int MOST_ROWS = 25;
    private static final int WIDEST_COLUMN = 100;

    private TextOutput() {}

    static void write(Result result, boolean everyRow, Look look, PrintWriter out) {
        out.println(printable(result.source()));
        result.lead().forEach(sentence -> out.println("  " + printable(sentence)));
        result.listings().forEach(listing -> table(listing, everyRow ? Integer.MAX_VALUE : MOST_ROWS, look, out));
        out.println();
    }

    /** Names from a recording must not steer the terminal. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    private static <T> void table(Listing<T> listing, int mostRows, Look look, PrintWriter out) {
        List<Listing.Attribute<T>> columns = listing.shownColumns();
        if (listing.rows().isEmpty() || columns.isEmpty() || listing.title().isEmpty()) {
            return;
        }
        List<List<String>> lines = Stream.concat(
                        Stream.of(columns.stream().map(Listing.Attribute::title).toList()),
                        listing.rows().stream()
                                .limit(mostRows)
                                .map(row -> columns.stream()
                                        .map(column -> printable(column.format(row, look)))
                                        .toList()))
                .toList();
        int[] widths = IntStream.range(0, columns.size())
                .map(i -> Math.clamp(
                        lines.stream()
                                .mapToInt(line -> line.get(i).length())
                                .max()
                                .orElse(1),
                        1,
                        WIDEST_COLUMN))
                .toArray();
        out.println();
        out.println(listing.title()
                + (listing.rows().size() > mostRows
                        ? " (first " + mostRows + " of "
                                + Units.count(listing.rows().size()) + "; all with --table " + listing.key() + ")"
                        : ""));
        lines.forEach(line -> out.println(IntStream.range(0, widths.length)
                .mapToObj(i -> String.format(
                        "  %" + (columns.get(i).cell() == Cell.TEXT ? "-" : "") + widths[i] + "s", line.get(i)))
                .collect(Collectors.joining())
                .stripTrailing()));
    }
}
