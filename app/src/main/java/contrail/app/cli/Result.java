package contrail.app.cli;

import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import java.util.List;
import java.util.Map;

/**
 * What a command found in one recording.
 *
 * @param lead sentences for people, which come first
 * @param values JSON members beside the listings. Over several recordings, numbers add up and lists are joined
 * @param listings the first is the one that CSV gives by default
 */
record Result(String source, List<String> lead, Map<String, Object> values, List<Listing<?>> listings) {
    /** Among several results, each row says which recording it is from. */
    <T> Listing<T> labelled(Listing<T> listing, boolean amongSeveral) {
        return amongSeveral ? listing.with("recording", "", Cell.TEXT, _ -> source) : listing;
    }
}
