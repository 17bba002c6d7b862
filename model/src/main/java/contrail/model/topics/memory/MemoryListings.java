package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The result of the memory command. */
public final class MemoryListings {
    private MemoryListings() {}

    public static Result result(Query query) {
        Scope scope = query.scope();
        List<String> notes = new ArrayList<>(query.missing(Topic.COLLECTIONS, Topic.ALLOCATION, Topic.OLD_OBJECTS));
        OldObjectWording.gaps(scope.facts()).ifPresent(notes::add);
        PauseTotal pauses = PauseTotal.in(scope);
        boolean hasPauses = scope.facts().coverage(Topic.PAUSES).recorded();
        Map<String, Object> figures = Map.of(
                "maxHeapBytes",
                HeapLimit.of(scope.facts()).maxBytes(),
                "pauses",
                hasPauses ? pauses.count() : Column.ABSENT,
                "pauseNanos",
                hasPauses ? pauses.nanos() : Column.ABSENT);
        return query.told(
                HeapWording.headline(scope),
                notes,
                figures,
                List.of(
                        CollectionListings.collections(scope),
                        AllocationListings.allocations(scope),
                        AllocationListings.byClass(scope),
                        AllocationListings.byThread(scope),
                        AllocationListings.retained(scope),
                        CollectionListings.causes(scope),
                        CollectionListings.phases(scope),
                        CollectionListings.sizes(scope),
                        Budget.of(scope).listing(),
                        GrownClass.listing(scope)));
    }
}
