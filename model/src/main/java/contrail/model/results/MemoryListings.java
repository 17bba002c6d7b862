package contrail.model.results;

import contrail.model.Scope;
import contrail.model.facts.Topic;
import contrail.model.listing.Listing;
import contrail.model.listing.Result;
import contrail.model.wording.OldObjectWording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

        Map<String, Object> values = new LinkedHashMap<>();
        values.put("notes", notes);
        return new Result(query.source(), notes, values, listings);
    }
}
