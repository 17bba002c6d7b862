package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import java.util.List;

/**
 * One piece of what a recording's events mean. A new kind of fact is a record that implements this and declares its
 * {@link FactKey}; {@link Facts} stores, moves and merges it without knowing it.
 *
 * @param <F> the implementing type
 */
public interface Fact<F extends Fact<F>> {
    FactKey<F> key();

    /** Returns the same fact at another time, and on the thread ids of another recording. */
    F moved(long shiftNanos, int[] threadMap);

    /** Returns the tables that it holds, if any. */
    List<EventTable> tables();

    /** An empty fact is not stored. Unless a fact says otherwise, it is empty if it has tables and none has a row. */
    default boolean isEmpty() {
        List<EventTable> tables = tables();
        return !tables.isEmpty() && tables.stream().allMatch(table -> table.size() == 0);
    }
}
