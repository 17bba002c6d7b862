package contrail.model.data.table;

import contrail.model.TimeRange;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** All events of one type, sorted by start. Thread 0 and stack 0 mean that the event has none. */
public final class EventTable {
    static final int START = 0;
    static final int DURATION = 1;
    static final int THREAD = 2;
    static final int STACK = 3;
    static final int FIRST_FIELD = 4;

    private final EventType type;
    private final Symbols symbols;
    private final Column[] columns;
    private final long longestNanos;
    private final long lastEndNanos;

    EventTable(EventType type, Symbols symbols, Column[] columns, long longestNanos, long lastEndNanos) {
        this.type = type;
        this.symbols = symbols;
        this.columns = columns;
        this.longestNanos = longestNanos;
        this.lastEndNanos = lastEndNanos;
    }

    public static EventTable empty(EventType type) {
        return new TableBuilder(type, new Symbols()).build();
    }

    public EventType type() {
        return type;
    }

    /** Resolves this table's text and stack ids. */
    public Symbols symbols() {
        return symbols;
    }

    public int size() {
        return columns[START].size();
    }

    public long start(int row) {
        return columns[START].get(row);
    }

    public long duration(int row) {
        return columns[DURATION].get(row);
    }

    public long end(int row) {
        return start(row) + duration(row);
    }

    public int thread(int row) {
        return columns[THREAD].getInt(row);
    }

    public int stack(int row) {
        return columns[STACK].getInt(row);
    }

    /** The stack of every row. */
    public Column stacks() {
        return columns[STACK];
    }

    public long longestNanos() {
        return longestNanos;
    }

    /** The latest end of any event; meaningless for an empty table. */
    public long lastEndNanos() {
        return lastEndNanos;
    }

    public Column column(int fieldIndex) {
        return columns[FIRST_FIELD + fieldIndex];
    }

    /** The named field, or a column of the type's absent value if the table has no such field of that type. */
    public Column column(String fieldName, Field.Type expected) {
        int index = type.indexOf(fieldName);
        return index >= 0 && type.fields().get(index).type() == expected
                ? column(index)
                : Column.constant(size(), expected.absent());
    }

    public Column column(Field field) {
        return column(field.name(), field.type());
    }

    public @Nullable String text(String fieldName, int row) {
        int index = type.indexOf(fieldName);
        return index >= 0 && type.fields().get(index).type() == Field.Type.TEXT
                ? symbols.text(column(index).getInt(row))
                : null;
    }

    public int firstStartingAt(long nanos) {
        return columns[START].firstAtLeast(nanos);
    }

    /** Visits, in order of start, the rows that touch the range. Costs the range plus the longest event before it. */
    public void forEachIn(TimeRange range, IntConsumer visitor) {
        int inside = firstStartingAt(range.startNanos());
        int end = firstStartingAt(range.endNanos() + 1);
        for (int row = firstStartingAt(range.startNanos() - longestNanos); row < end; row++) {
            if (row >= inside || end(row) >= range.startNanos()) {
                visitor.accept(row);
            }
        }
    }

    /** The rows that touch the range, in order of start. */
    public IntArrayList rowsIn(TimeRange range) {
        IntArrayList rows = new IntArrayList();
        forEachIn(range, rows::add);
        return rows;
    }

    /** The same events at another time, and on the thread ids of another recording. */
    public EventTable moved(long shiftNanos, int[] threadMap) {
        Column[] moved = columns.clone();
        moved[START] = columns[START].plus(shiftNanos);
        for (int i = 0; i < moved.length; i++) {
            if (holdsThreads(type, i)) {
                moved[i] = columns[i].mapped(threadMap);
            }
        }
        return new EventTable(type, symbols, moved, longestNanos, lastEndNanos + shiftNanos);
    }

    /** The same events with other stacks. */
    public EventTable withStacks(IntToLongFunction stackOfRow) {
        Column[] changed = columns.clone();
        changed[STACK] = Column.of(size(), stackOfRow);
        return new EventTable(type, symbols, changed, longestNanos, lastEndNanos);
    }

    /** The rows that pass, which keep their order. */
    public EventTable filtered(IntPredicate keepRow) {
        TableBuilder kept = new TableBuilder(type, symbols);
        for (int row = 0; row < size(); row++) {
            if (keepRow.test(row)) {
                kept.add(start(row), duration(row), thread(row), stack(row));
                for (int field = 0; field < type.fields().size(); field++) {
                    kept.set(field, column(field).get(row));
                }
            }
        }
        return kept.build();
    }

    Column raw(int index) {
        return columns[index];
    }

    static boolean holdsThreads(EventType type, int index) {
        return index == THREAD
                || (index >= FIRST_FIELD
                        && type.fields().get(index - FIRST_FIELD).type() == Field.Type.THREAD);
    }
}
