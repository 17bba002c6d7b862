package contrail.model.topics.memory;

import contrail.model.Cancellation;
import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntToLongFunction;

/** The run of pauses that most exceeds a share of its time. A burst stands out in this way however long the calm around it is. */
record PauseBurst(EventTable table, IntArrayList rows, long nanos) {
    /** The rows are in order of time. */
    static PauseBurst among(EventTable table, IntArrayList rows, IntToLongFunction pauseOfRow, double share) {
        int bestFirst = 0;
        int bestEnd = 0;
        double bestExcess = 0;
        int first = 0;
        double excess = 0;
        for (int position = 0; position < rows.size(); position++) {
            Cancellation.check();
            int row = rows.getInt(position);
            if (position > 0) {
                excess -= share * (table.start(row) - table.end(rows.getInt(position - 1)));
            }
            if (excess <= 0) {
                first = position;
                excess = 0;
            }
            excess += pauseOfRow.applyAsLong(row) - share * table.duration(row);
            if (excess > bestExcess) {
                bestExcess = excess;
                bestFirst = first;
                bestEnd = position + 1;
            }
        }
        IntArrayList burst = new IntArrayList(rows.subList(bestFirst, bestEnd));
        return new PauseBurst(
                table, burst, burst.intStream().mapToLong(pauseOfRow).sum());
    }

    /** There must be a row. */
    TimeRange window() {
        return TimeRange.between(table.start(rows.getInt(0)), table.end(rows.topInt()));
    }
}
