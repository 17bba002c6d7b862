package contrail.views.tools.events;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.text.Secrets;
import contrail.views.time.PlotUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** A choice of what to plot for an event type. It holds no table, so it survives a new snapshot. */
record PlottedField(String name, String label) {
    static final PlottedField NONE = new PlottedField("", "No plot");
    static final PlottedField DURATION = new PlottedField("(duration)", "Duration");

    /** No plot, then the duration if the events have one, then each numeric field that is no secret. */
    static List<PlottedField> choices(EventTable table) {
        List<PlottedField> choices = new ArrayList<>(List.of(NONE));
        if (table.longestNanos() > 0) {
            choices.add(DURATION);
        }
        for (Field field : table.type().fields()) {
            if (unitOf(field.type()).isPresent() && !Secrets.isSecretNumber(field)) {
                choices.add(new PlottedField(field.name(), field.label()));
            }
        }
        return choices;
    }

    /** The table must be one that offers this choice. */
    PlotUnit unit(EventTable table) {
        return equals(DURATION)
                ? PlotUnit.DURATION
                : unitOf(field(table).type()).orElseThrow();
    }

    /** By row. NaN stands for a value that is not recorded, and for a timeout of "forever". */
    IntToDoubleFunction values(EventTable table) {
        if (equals(DURATION)) {
            return row -> (double) table.duration(row);
        }
        Column column = table.column(field(table));
        if (field(table).type().absent() != Column.ABSENT) {
            return column::getDouble;
        }
        return row -> {
            long value = column.get(row);
            return value == Column.ABSENT || value == Long.MAX_VALUE ? Double.NaN : (double) value;
        };
    }

    @Override
    public String toString() {
        return label;
    }

    private Field field(EventTable table) {
        return table.type().fields().get(table.type().indexOf(name));
    }

    private static Optional<PlotUnit> unitOf(Field.Type type) {
        return switch (type) {
            case INTEGER -> Optional.of(PlotUnit.COUNT);
            case DECIMAL -> Optional.of(PlotUnit.DECIMAL);
            case FRACTION -> Optional.of(PlotUnit.FRACTION);
            case BYTES -> Optional.of(PlotUnit.BYTES);
            case BYTES_PER_SECOND -> Optional.of(PlotUnit.BYTES_PER_SECOND);
            case BITS_PER_SECOND -> Optional.of(PlotUnit.BITS_PER_SECOND);
            case HERTZ -> Optional.of(PlotUnit.HERTZ);
            case DURATION -> Optional.of(PlotUnit.DURATION);
            case BOOLEAN, ADDRESS, TIME, TEXT, THREAD, STACK, PATH -> Optional.empty();
        };
    }
}
