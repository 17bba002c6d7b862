package contrail.model.export.sql;

import contrail.model.schema.Listing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a query.
 *
 * @param listing has the key {@code rows}; each column's key and title are its name in the query, numbered if it is taken
 * @param isCut whether the query has more rows than were asked for, or than fit into a quarter of the heap
 */
public record Answer(Listing<Row> listing, boolean isCut) {
    /** Its values are null, or a Boolean, Number, String, List or Map. A time is a Long of nanoseconds since 1970. */
    public record Row(int number, List<@Nullable Object> values) {}
}
