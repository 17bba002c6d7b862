package contrail.model.schema;

import contrail.model.Cancellation;
import contrail.model.TextOptions;
import contrail.model.data.text.ControlCharacters;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Writes listings for spreadsheets. No text starts a formula or steers a terminal. */
public final class Csv {
    private Csv() {}

    public static <T> void write(Listing<T> listing, boolean withHeader, TextOptions options, Appendable out)
            throws IOException {
        List<Attribute<T>> columns = listing.keyedColumns();
        if (withHeader) {
            CSVFormat.DEFAULT.printRecord(
                    out, columns.stream().map(column -> harmless(column.key())).toArray());
        }
        for (T row : listing.rows()) {
            Cancellation.check();
            CSVFormat.DEFAULT.printRecord(
                    out,
                    columns.stream()
                            .map(column -> cell(column.data(row, options)))
                            .toArray());
        }
    }

    /** Control characters become spaces, and text that a spreadsheet would evaluate gets an apostrophe in front. */
    public static String harmless(String raw) {
        String text = ControlCharacters.blankedWithinLines(raw);
        String start = text.stripLeading();
        if (start.isEmpty()) {
            return text;
        }
        boolean evaluated = "=+-@".indexOf(start.charAt(0)) >= 0 || text.startsWith("\t") || text.startsWith("\r");
        return evaluated ? "'" + text : text;
    }

    private static Object cell(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case Number number -> number;
            case Collection<?> items ->
                harmless(items.stream().map(String::valueOf).collect(Collectors.joining("; ")));
            default -> harmless(value.toString());
        };
    }
}
