package contrail.model.topics.requests;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import java.util.List;

/** One of a recording's {@link Requests}. */
public record Request(Requests all, int row) {
    public EventRef event() {
        return new EventRef(all.table(), row);
    }

    public Recording recording() {
        return all.recording();
    }

    public int thread() {
        return all.table().thread(row);
    }

    public TimeRange range() {
        return event().range();
    }

    public long nanos() {
        return all.table().duration(row);
    }

    public String endpoint() {
        return requireNonNull(event().text(Requests.ENDPOINT));
    }

    /** Its trace id, or else its number in order of time. */
    public String id() {
        return requireNonNullElse(all.recordedId(row), Integer.toString(row + 1));
    }

    /** Whether its start or its end was not seen, so that it took at least this long. */
    public boolean isLowerBound() {
        return event().is(Requests.LOWER_BOUND);
    }

    public List<Step> steps() {
        return Steps.of(recording(), thread(), range());
    }
}
