package contrail.model.schema;

import contrail.model.TextOptions;
import contrail.model.data.table.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a command found in one recording.
 *
 * @param lead sentences for people, which come first
 * @param values JSON members beside the listings. Over several recordings, numbers add up and lists are joined
 * @param mainTable the key of the listing that CSV gives unless another is asked for
 */
public record Result(
        String source, List<String> lead, Map<String, Object> values, List<Listing<?>> listings, String mainTable) {
    /** The first listing is the main one. */
    public Result(String source, List<String> lead, Map<String, Object> values, List<Listing<?>> listings) {
        this(source, lead, values, listings, listings.getFirst().key());
    }

    public Result withListings(List<Listing<?>> others) {
        return new Result(source, lead, values, others, mainTable);
    }

    /** Among several results, each row says which recording it is from. */
    public <T> Listing<T> labelled(Listing<T> listing, boolean amongSeveral) {
        return amongSeveral ? listing.withData("recording", ValueType.TEXT, _ -> source) : listing;
    }

    /** A value for programs, masked as those in listings are. An absent number is null. */
    public static @Nullable Object data(Object value, TextOptions options) {
        return value.equals(Column.ABSENT) ? null : ValueType.TEXT.data(value, options);
    }
}
