package contrail.importers.jfr.run;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The merged tables of a run, by today's type names.
 *
 * @param profiler whether a profiler, and not the JVM, wrote some of the chunks
 */
public record RunTables(
        Map<String, EventTable> byName, Symbols symbols, RecorderSettings settings, boolean openJ9, boolean profiler) {
    /** Stands for a field that an event type does not have, and so gives a column of absent values. */
    public static final String NO_FIELD = "";

    /** Empty if the run has no such event. */
    public EventTable get(String type) {
        EventTable table = byName.get(type);
        return table != null ? table : EventTable.empty(new EventType(type, type, List.of(), List.of()));
    }

    public boolean has(String type) {
        return byName.containsKey(type);
    }

    public @Nullable String firstText(String type, String field) {
        String text = has(type) ? get(type).text(field, 0) : null;
        return text == null || text.isBlank() ? null : text;
    }

    /** {@code Column.ABSENT} if not recorded. */
    public long firstNumber(String type, String field) {
        return has(type) ? numbers(get(type), field).get(0) : Column.ABSENT;
    }

    /** A field of whole numbers in any unit, since producers annotate the same field differently. */
    public static Column numbers(EventTable table, String field) {
        int index = table.type().indexOf(field);
        boolean isWhole = index >= 0 && table.type().fields().get(index).type().absent() == Column.ABSENT;
        return isWhole ? table.column(index) : Column.constant(table.size(), Column.ABSENT);
    }

    /** Likewise, a field that holds the bits of doubles. */
    public static Column decimals(EventTable table, String field) {
        int index = table.type().indexOf(field);
        boolean isFraction = index >= 0 && table.type().fields().get(index).type() == Field.Type.FRACTION;
        return table.column(field, isFraction ? Field.Type.FRACTION : Field.Type.DECIMAL);
    }

    /** The text of a field, which is empty if it is absent. */
    public static String text(EventTable table, String field, int row) {
        return requireNonNullElse(table.text(field, row), "");
    }
}
