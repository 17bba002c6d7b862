package contrail.views.listing;

import contrail.model.Cancellation;
import java.io.IOException;
import java.util.Collection;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Writes listings for spreadsheets. No text starts a formula. */
public final class Csv {
    private Csv() {}

    public static <T> void write(Listing<T> listing, boolean withHeader, Appendable out) throws IOException {
        if (withHeader) {
            CSVFormat.DEFAULT.printRecord(
                    out,
                    listing.keyedColumns().stream()
                            .map(column -> harmless(column.key()))
                            .toArray());
        }
        for (T row : listing.rows()) {
            Cancellation.check();
            CSVFormat.DEFAULT.printRecord(
                    out,
                    listing.keyedColumns().stream()
                            .map(column -> cell(column.cell().plain(column.value(row))))
                            .toArray());
        }
    }

    /** Text that a spreadsheet would evaluate gets an apostrophe in front. */
    static String harmless(String text) {
        String start = text.stripLeading();
        return !start.isEmpty()
                        && ("=+-@".indexOf(start.charAt(0)) >= 0 || text.charAt(0) == '\t' || text.charAt(0) == '\r')
                ? "'" + text
                : text;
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
