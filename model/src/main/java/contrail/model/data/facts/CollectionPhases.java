package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;

/**
 * The parts of collections, of one kind.
 *
 * @param collection the {@link GarbageCollections#ID} of the collection that a row belongs to
 * @param name text id
 */
public record CollectionPhases(Kind kind, EventTable table, Column collection, Column name) implements Fact.InTable {

    public enum Kind {
        PAUSE("pause"),
        /** A step inside a pause, whose time the pause already has. */
        STEP("part of a pause"),
        /** Work beside the running program. */
        CONCURRENT("concurrent");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    @Override
    public CollectionPhases moved(long shiftNanos, int[] threadMap) {
        return new CollectionPhases(kind, table.moved(shiftNanos, threadMap), collection, name);
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return !base.all(GarbageCollections.class).isEmpty();
    }
}
