package contrail.model.results;

import contrail.model.Key;
import contrail.model.Scope;
import contrail.model.facts.GarbageCollections;
import contrail.model.listing.Listing;
import contrail.model.listing.ValueType;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import java.util.ArrayList;
import java.util.List;

/** The tables of garbage collections. */
public final class CollectionListings {
    private CollectionListings() {}

    public static Listing<EventRef> collections(Scope scope) {
        EventTable table = GarbageCollections.of(scope.facts()).table();
        List<EventRef> rows = new ArrayList<>();
        table.forEachIn(scope.range(), row -> rows.add(new EventRef(table, row)));
        return Listing.of("collections", "Collections", rows, row -> Key.event(scope.recording(), row))
                .with("time", "Time", ValueType.TIME, EventRef::start)
                .with("name", "Collector", ValueType.TEXT, row -> row.text(GarbageCollections.NAME))
                .with("kind", "Kind", ValueType.TEXT, row -> row.text(GarbageCollections.EXTENT))
                .with("cause", "Cause", ValueType.TEXT, row -> row.text(GarbageCollections.CAUSE))
                .with("pauseNanos", "Pause", ValueType.DURATION, row -> row.number(GarbageCollections.PAUSE))
                .with("heapBeforeBytes", "Before", ValueType.BYTES, row -> row.number(GarbageCollections.BEFORE))
                .with("heapAfterBytes", "After", ValueType.BYTES, row -> row.number(GarbageCollections.AFTER));
    }
}
