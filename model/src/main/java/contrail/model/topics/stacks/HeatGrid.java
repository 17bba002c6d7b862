package contrail.model.topics.stacks;

import contrail.model.TimeRange;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/**
 * Time cut into columns of a second or more, and each column into rows. Cells are numbered in order of time.
 *
 * @param startNanos where the first column begins
 */
public record HeatGrid(long startNanos, long columnNanos, int columns, int rows) {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final long DAY = TimeUnit.DAYS.toNanos(1);
    private static final int[] COLUMN_SECONDS = {1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 21_600};
    /** Each divides a second into a round number of milliseconds. */
    private static final int[] ROW_COUNTS = {50, 25, 20, 10, 5};

    /**
     * The finest grid that covers the range within these limits.
     *
     * @param zeroNanos columns begin at whole multiples of their length from this time
     */
    public static HeatGrid over(TimeRange range, long zeroNanos, int mostColumns, int mostRows) {
        // The range begins and ends anywhere in a column, which can take one column more.
        long shortest = Math.ceilDiv(range.lengthNanos(), Math.max(1, mostColumns - 1));
        long columnNanos = Arrays.stream(COLUMN_SECONDS)
                .mapToLong(seconds -> seconds * SECOND)
                .filter(nanos -> nanos >= shortest)
                .findFirst()
                .orElse(Math.ceilDiv(shortest, DAY) * DAY);
        long start = range.startNanos() - Math.floorMod(range.startNanos() - zeroNanos, columnNanos);
        int columns = (int) ((range.endNanos() - start) / columnNanos) + 1;
        int rows = Arrays.stream(ROW_COUNTS)
                .filter(count -> count <= mostRows)
                .findFirst()
                .orElse(ROW_COUNTS[ROW_COUNTS.length - 1]);
        return new HeatGrid(start, columnNanos, columns, rows);
    }

    public int cells() {
        return columns * rows;
    }

    public long cellNanos() {
        return columnNanos / rows;
    }

    /** The cell that holds the time, or the nearest. */
    public int cellAt(long nanos) {
        return (int) ((range().clamp(nanos) - startNanos) / cellNanos());
    }

    /** The time of both cells and of all between them. */
    public TimeRange between(int oneCell, int otherCell) {
        long from = startNanos + Math.min(oneCell, otherCell) * cellNanos();
        long to = startNanos + (Math.max(oneCell, otherCell) + 1L) * cellNanos();
        return new TimeRange(from, to - 1);
    }

    public TimeRange range() {
        return between(0, cells() - 1);
    }
}
