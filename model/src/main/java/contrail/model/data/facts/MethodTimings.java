package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;

/**
 * Readings of the JVM's running totals for timed methods. They name no thread, and overloads have a row each at one time.
 *
 * @param method text id, as in "java.lang.String.concat"
 * @param meanNanos like {@code maxNanos}, absent if no call was long enough for the clock
 */
public record MethodTimings(EventTable table, Column method, Column calls, Column meanNanos, Column maxNanos)
        implements Fact.InTable {

    @Override
    public MethodTimings moved(long shiftNanos, int[] threadMap) {
        return new MethodTimings(table.moved(shiftNanos, threadMap), method, calls, meanNanos, maxNanos);
    }
}
