package contrail.views.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.model.Cancellation;
import contrail.model.TextOptions;
import contrail.model.schema.Attribute;
import contrail.model.schema.Csv;
import contrail.model.schema.Listing;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's rows as text for the clipboard or a file. */
final class ListingText {
    static final int MOST_COPIED_ROWS = 10_000;

    private ListingText() {}

    /** The titles and the rows as they are shown, in the form that a spreadsheet takes from the clipboard. */
    static <T> String tabSeparated(Listing<T> listing, TextOptions options) {
        List<Attribute<T>> columns = listing.shownColumns();
        StringJoiner lines = new StringJoiner("\n");
        lines.add(line(columns.stream().map(Attribute::title)));
        for (T row : listing.rows().subList(0, Math.min(listing.rows().size(), MOST_COPIED_ROWS))) {
            Cancellation.check();
            lines.add(line(columns.stream().map(column -> column.format(row, options))));
        }
        return lines.toString();
    }

    static String csvFileName(Listing<?> listing) {
        return listing.key().replaceAll("[^\\w.-]", "_") + ".csv";
    }

    static void writeCsv(Listing<?> listing, TextOptions options, OutputStream out) throws IOException {
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        Csv.write(listing, true, options, writer);
        writer.flush();
    }

    private static String line(Stream<String> cells) {
        return cells.map(cell -> Csv.harmless(cell.replaceAll("\\s", " "))).collect(Collectors.joining("\t"));
    }
}
