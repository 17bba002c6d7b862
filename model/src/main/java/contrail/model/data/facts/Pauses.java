package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.List;

/**
 * Stretches in which the VM stopped every application thread. No two rows of a recording's pauses overlap, of
 * whichever kind: a safepoint that holds a collection is given once, as a collection.
 *
 * @param name text id of the collector phase, cause or VM operation
 */
public record Pauses(Kind kind, EventTable table, Column name) implements Fact.InTable {

    public static final Field NAME = new Field("name", "Name", Field.Type.TEXT);

    /** The name of the time that the VM waited for its threads to reach a safepoint. */
    public static final String WAIT_TO_STOP = "the wait for threads to stop";

    public enum Kind {
        GC("GC pause"),
        SAFEPOINT("Safepoint");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    @Override
    public Pauses moved(long shiftNanos, int[] threadMap) {
        return new Pauses(kind, table.moved(shiftNanos, threadMap), name);
    }

    public static EventType typeOf(Kind kind) {
        return new EventType("pause", kind.label(), List.of(), List.of(NAME));
    }

    /** Empty if there are none. */
    public static EventTable of(Facts facts, Kind kind) {
        return facts.pauses().stream()
                .filter(pauses -> pauses.kind == kind)
                .map(Pauses::table)
                .findFirst()
                .orElseGet(() -> EventTable.empty(typeOf(kind)));
    }
}
