package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The result of the memory command. */
public final class MemoryListings {
    private MemoryListings() {}

    public static Result result(Query query) {
        Scope scope = query.scope();
        List<String> notes = new ArrayList<>(query.missing(Topic.COLLECTIONS));

        List<Listing<?>> listings = new ArrayList<>();
        listings.add(CollectionListings.collections(scope));
        listings.add(AllocationListings.allocations(scope));
        listings.add(AllocationListings.byClass(scope));
        listings.add(AllocationListings.byThread(scope));
        listings.add(AllocationListings.retained(scope));
        notes.addAll(query.missing(Topic.ALLOCATION, Topic.OLD_OBJECTS));
        OldObjectWording.gaps(scope.facts()).ifPresent(notes::add);
        listings.add(CollectionListings.causes(scope));
        listings.add(CollectionListings.phases(scope));
        listings.add(CollectionListings.sizes(scope));

        Map<String, Object> values = new LinkedHashMap<>();
        values.put("notes", notes);
        String headline = HeapWording.headline(scope);
        PauseTotal pauses = PauseTotal.in(scope);
        boolean hasPauses = scope.facts().coverage(Topic.PAUSES).recorded();
        values.put("headline", headline);
        values.put("maxHeapBytes", HeapLimit.of(scope.facts()).maxBytes());
        values.put("pauses", hasPauses ? pauses.count() : Column.ABSENT);
        values.put("pauseNanos", hasPauses ? pauses.nanos() : Column.ABSENT);

        List<String> lead = Stream.concat(Stream.of(headline), notes.stream())
                .filter(sentence -> !sentence.isEmpty())
                .toList();
        return new Result(query.source(), lead, values, listings);
    }
}
