package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;

/**
 * Readings of the JVM's own count of exceptions, which misses none, whichever events are on.
 *
 * @param total how many were made since the first reading; it never falls
 */
public record ExceptionCounts(EventTable table, Column total) implements Fact.InTable {

    @Override
    public ExceptionCounts moved(long shiftNanos, int[] threadMap) {
        return new ExceptionCounts(table.moved(shiftNanos, threadMap), total);
    }
}
