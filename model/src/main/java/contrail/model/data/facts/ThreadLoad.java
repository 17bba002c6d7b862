package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Load per thread: each row is the stretch that a reading covers. Placeholders are left out.
 *
 * @param cores the bits of a double, where 1 is one full core
 * @param note null when the cores are exact; otherwise says what was assumed to get them
 */
public record ThreadLoad(
        EventTable table, Column cores, @Nullable String note) implements Fact.InTable {

    public static final Field CORES = new Field("cores", "Cores", Field.Type.DECIMAL);
    public static final Field INFERRED = new Field("inferred", "Inferred from samples", Field.Type.BOOLEAN);
    public static final EventType TYPE =
            new EventType("threadLoad", "Thread CPU load", List.of(), List.of(CORES, INFERRED));
    public static final ThreadLoad NONE = of(EventTable.empty(TYPE), null);

    public static ThreadLoad of(EventTable table, @Nullable String note) {
        return new ThreadLoad(table, table.column(CORES), note);
    }

    /** Whether the row is an estimate from samples, in place of a reading. */
    public boolean isInferred(int row) {
        return table.column(INFERRED).get(row) == 1;
    }

    @Override
    public ThreadLoad moved(long shiftNanos, int[] threadMap) {
        return new ThreadLoad(table.moved(shiftNanos, threadMap), cores, note);
    }

    /** The note is kept even without readings. */
    @Override
    public boolean isEmpty() {
        return table.size() == 0 && note == null;
    }
}
