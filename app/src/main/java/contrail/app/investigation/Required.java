package contrail.app.investigation;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks of what a file gives. Their messages end up before the user. */
final class Required {
    private static final Instant EARLIEST = Instant.parse("1900-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("2180-01-01T00:00:00Z");

    private Required() {}

    static void value(@Nullable Object value, String key) {
        if (value == null || (value instanceof List<?> list && list.isEmpty())) {
            throw new IllegalArgumentException("\"" + key + "\" is missing");
        }
    }

    /** The limits keep every difference of two times within a long of nanoseconds. */
    static void time(@Nullable Instant time, String key) {
        value(time, key);
        if (time != null && (time.isBefore(EARLIEST) || time.isAfter(LATEST))) {
            throw new IllegalArgumentException("\"" + key + "\" is out of range");
        }
    }
}
