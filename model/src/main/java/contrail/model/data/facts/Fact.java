package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import java.util.List;

/** One piece of what a recording's events mean. A new kind of fact is a record that implements this; {@link Facts} stores, moves and merges it without knowing it. */
public interface Fact {
    /** A fact that has neither times nor threads. */
    interface Timeless extends Fact {
        @Override
        default Fact moved(long shiftNanos, int[] threadMap) {
            return this;
        }
    }

    /** A fact about one moment. Those of a kind are kept in order of time, and those of every file count. */
    interface AtInstant extends Fact {
        long timeNanos();

        @Override
        default boolean yieldsTo(Facts base) {
            return false;
        }
    }

    /** A fact that is a table of events. */
    interface InTable extends Fact {
        EventTable table();

        @Override
        default List<EventTable> tables() {
            return List.of(table());
        }

        @Override
        default boolean isEmpty() {
            return table().size() == 0;
        }
    }

    /** Returns the same fact at another time, and on the thread ids of another recording. */
    Fact moved(long shiftNanos, int[] threadMap);

    /** Whether it is left out when its file is laid over a recording with these facts. As a rule it is, if it would count twice. */
    default boolean yieldsTo(Facts base) {
        return !base.all(getClass()).isEmpty();
    }

    default List<EventTable> tables() {
        return List.of();
    }

    /** An empty fact is not stored. */
    default boolean isEmpty() {
        return false;
    }
}
