package contrail.views.listing;

import contrail.model.EpochNanos;
import contrail.model.Units;
import contrail.views.draw.Look;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a value in a table is, and with that how it reads. */
public enum Cell {
    TEXT,
    COUNT,
    /** A number that is not a quantity. */
    ID,
    DURATION,
    TIME,
    BYTES,
    FRACTION,
    DECIMAL;

    /** For people. A value that was not recorded is null. */
    public String format(@Nullable Object value, Look look) {
        return switch (value) {
            case null -> this == TEXT ? "unknown" : "–";
            case Boolean flag -> flag ? "yes" : "no";
            case Collection<?> items -> items.stream().map(String::valueOf).collect(Collectors.joining(", "));
            case Number number ->
                switch (this) {
                    case COUNT -> Units.count(number.longValue());
                    case DURATION -> Units.duration(number.longValue());
                    case TIME -> look.time(number.longValue());
                    case BYTES -> Units.bytes(number.longValue());
                    case FRACTION -> Units.percent(number.doubleValue());
                    case DECIMAL -> Units.number(number.doubleValue());
                    case TEXT, ID -> number.toString();
                };
            default -> value.toString();
        };
    }

    /** For programs: times in ISO-8601, the rest as it is. */
    public @Nullable Object plain(@Nullable Object value) {
        return this == TIME && value instanceof Long nanos
                ? EpochNanos.toInstant(nanos).toString()
                : value;
    }
}
