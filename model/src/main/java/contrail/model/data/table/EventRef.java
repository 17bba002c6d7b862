package contrail.model.data.table;

import contrail.model.TimeRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Points at one event. */
public record EventRef(EventTable table, int row) {
    public long start() {
        return table.start(row);
    }

    public long duration() {
        return table.duration(row);
    }

    public TimeRange range() {
        return new TimeRange(start(), table.end(row));
    }

    public int thread() {
        return table.thread(row);
    }

    /** Innermost first. */
    public List<Frame> stack() {
        return table.symbols().frames(table.stack(row));
    }

    public @Nullable String text(Field field) {
        return table.text(field.name(), row);
    }

    /** Null if the event has no such field, or no value in it. */
    public @Nullable Long number(Field field) {
        int index = table.type().indexOf(field.name());
        return index < 0 || table.column(index).get(row) == Column.ABSENT
                ? null
                : table.column(index).get(row);
    }

    public boolean is(Field flag) {
        return Long.valueOf(1).equals(number(flag));
    }
}
