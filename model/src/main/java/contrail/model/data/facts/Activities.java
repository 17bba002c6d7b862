package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;

/**
 * Events to draw under their thread.
 *
 * @param label text id of what to write on the bar; for 0, the label of the table's type is used
 */
public record Activities(Kind kind, EventTable table, Column label) implements Fact.InTable {

    public enum Kind {
        /** An event that the application or a library defines. */
        APPLICATION,
        /** A virtual thread mounted on this carrier. */
        MOUNT,
        /** This virtual thread was pinned to its carrier. The label is the reason, where recorded. */
        PINNED,
        /** A line of a log: an instant, drawn as a tick on the thread's own lane. */
        MARK
    }

    public String labelOf(int row) {
        return table.symbols().text(label.getInt(row), table.type().label());
    }

    @Override
    public Activities moved(long shiftNanos, int[] threadMap) {
        return new Activities(kind, table.moved(shiftNanos, threadMap), label);
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return false;
    }
}
