package contrail.model.data.table;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The rows of a table grouped by a small key, such as their thread. Each group keeps the table's order. */
public final class RowGroups {
    private final int[] offsets;
    private final int[] rows;

    public RowGroups(int rowCount, int groupCount, IntUnaryOperator groupOfRow) {
        offsets = new int[groupCount + 1];
        for (int row = 0; row < rowCount; row++) {
            offsets[groupOfRow.applyAsInt(row) + 1]++;
        }
        Arrays.parallelPrefix(offsets, Integer::sum);
        int[] next = offsets.clone();
        rows = new int[rowCount];
        for (int row = 0; row < rowCount; row++) {
            rows[next[groupOfRow.applyAsInt(row)]++] = row;
        }
    }

    public int size(int group) {
        return offsets[group + 1] - offsets[group];
    }

    public int row(int group, int index) {
        return rows[offsets[group] + index];
    }

    /** The index in the group of the first row that starts at or after the time. */
    public int firstStartingAt(EventTable table, int group, long nanos) {
        return Bisection.firstWhere(size(group), index -> table.start(row(group, index)) >= nanos);
    }
}
