package contrail.app.cli;

import contrail.model.TextOptions;
import contrail.model.data.text.Units;
import contrail.model.export.sql.QueryException;
import contrail.model.schema.Attribute;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.io.PrintWriter;
import java.math.BigDecimal;

/** An answer, or the fault in a query, for people at a terminal. */
final class SqlText {
    private SqlText() {}

    /** Unlike other tables, this has times with their dates, and numbers with all their digits. */
    static <T> void write(Listing<T> listing, TextOptions options, PrintWriter out) {
        Listing<T> shown = Listing.of(listing.key(), listing.title(), listing.rows(), listing.rowKey());
        for (Attribute<T> column : listing.columns()) {
            ValueType alignment = column.type() == ValueType.TEXT ? ValueType.TEXT : ValueType.ID;
            shown = shown.withDisplay(
                    TextOutput.printable(column.title()), alignment, row -> text(column, row, options));
        }
        TextOutput.rows(shown, Integer.MAX_VALUE, options, out);
        int count = listing.rows().size();
        out.println("(" + Units.count(count) + (count == 1 ? " row)" : " rows)"));
    }

    /** The message, and under it the line at fault with a caret. */
    static String fault(QueryException fault, String query) {
        if (fault.position().isEmpty()) {
            return fault.getMessage();
        }
        int position = fault.position().getAsInt();
        int lineStart = query.lastIndexOf('\n', position - 1) + 1;
        long lineNumber =
                query.chars().limit(lineStart).filter(letter -> letter == '\n').count() + 1;
        int column = query.codePointCount(lineStart, position);
        String line = query.substring(lineStart).lines().findFirst().orElse("");
        return "Line " + lineNumber + ", column " + (column + 1) + ": " + fault.getMessage() + "\n  "
                + TextOutput.printable(line) + "\n  " + " ".repeat(column) + "^";
    }

    private static <T> String text(Attribute<T> column, T row, TextOptions options) {
        return switch (column.getter().apply(row)) {
            case Long nanos when column.type() == ValueType.TIME -> options.dateTime(nanos);
            case Number number
            when column.type() == ValueType.DECIMAL -> new BigDecimal(number.toString()).toPlainString();
            case null, default -> column.format(row, options);
        };
    }
}
