package contrail.model.data.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects events in any order; those with equal starts keep the order in which they came. Rows are packed in
 * batches, so that the unpacked working space stays bounded. Not thread-safe.
 */
public final class TableBuilder {
    private static final int BATCH_ROWS = 1 << 14;

    private final EventType type;
    private final Symbols symbols;
    private final long[] absent;
    private final int width;
    private final List<EventTable> batches = new ArrayList<>();
    private long[] cells;
    private int rows;

    public TableBuilder(EventType type, Symbols symbols) {
        this.type = type;
        this.symbols = symbols;
        absent =
                type.fields().stream().mapToLong(field -> field.type().absent()).toArray();
        width = EventTable.FIRST_FIELD + absent.length;
        cells = new long[width * 4];
    }

    /** Starts a row whose fields are all absent. A negative duration counts as zero. */
    public TableBuilder add(long startNanos, long durationNanos, int thread, int stack) {
        return add(startNanos, durationNanos, thread, stack, absent);
    }

    /** Adds a whole row. The array has a value for each field of the type, and is copied. */
    public TableBuilder add(long startNanos, long durationNanos, int thread, int stack, long[] fields) {
        if (rows == BATCH_ROWS) {
            packBatch();
        }
        int at = rows++ * width;
        if (at == cells.length) {
            cells = Arrays.copyOf(cells, at * 2);
        }
        cells[at + EventTable.START] = startNanos;
        cells[at + EventTable.DURATION] = Math.max(0, durationNanos);
        cells[at + EventTable.THREAD] = thread;
        cells[at + EventTable.STACK] = stack;
        System.arraycopy(fields, 0, cells, at + EventTable.FIRST_FIELD, absent.length);
        return this;
    }

    /** Sets a field of the row added last. */
    public TableBuilder set(int fieldIndex, long value) {
        cells[(rows - 1) * width + EventTable.FIRST_FIELD + fieldIndex] = value;
        return this;
    }

    public TableBuilder set(Field field, long value) {
        return set(type.indexOf(field.name()), value);
    }

    public TableBuilder set(Field field, @Nullable String text) {
        return set(field, symbols.intern(text));
    }

    public EventTable build() {
        return TableMerge.merge(batches().stream()
                .map(batch -> new TableMerge.Part(batch, null))
                .toList());
    }

    /** The rows as one or more sorted tables, for a caller that will merge them with others anyway. */
    public List<EventTable> batches() {
        if (rows > 0 || batches.isEmpty()) {
            packBatch();
        }
        return batches;
    }

    private void packBatch() {
        long[] starts = new long[rows];
        long longest = 0;
        long lastEnd = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            starts[row] = cells[row * width + EventTable.START];
            long duration = cells[row * width + EventTable.DURATION];
            longest = Math.max(longest, duration);
            lastEnd = Math.max(lastEnd, starts[row] + duration);
        }
        int[] order = RowOrder.ascending(starts);
        Column[] columns = Column.ofRows(cells, width, order);
        batches.add(new EventTable(type, symbols, columns, longest, lastEnd));
        rows = 0;
    }

    public Symbols symbols() {
        return symbols;
    }
}
