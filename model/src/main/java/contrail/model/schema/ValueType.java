package contrail.model.schema;

import contrail.model.TextOptions;
import contrail.model.data.EpochNanos;
import contrail.model.data.text.Secrets;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a value in a table is, and with that how it reads. */
public enum ValueType {
    TEXT,
    COUNT,
    /** A number that is not a quantity. */
    ID,
    DURATION,
    TIME,
    BYTES,
    FRACTION,
    DECIMAL;

    /** A value that was not recorded is null. */
    String format(@Nullable Object value, TextOptions options) {
        return switch (value) {
            case null -> this == TEXT ? "unknown" : "–";
            case Boolean flag -> flag ? "yes" : "no";
            case Number number -> formatNumber(number, options);
            case Secrets.Secret secret -> options.shown(secret);
            case Collection<?> items ->
                items.stream().map(item -> format(item, options)).collect(Collectors.joining(", "));
            default -> options.shown(value.toString());
        };
    }

    /** Times become ISO-8601 and texts are masked, also inside lists and maps. The rest stays as it is. */
    @Nullable
    Object data(@Nullable Object value, TextOptions options) {
        return switch (value) {
            case Long nanos when this == TIME -> EpochNanos.toInstant(nanos).toString();
            case String text -> options.shown(text);
            case NoValue _ -> null;
            case WordedNumber worded -> Double.isFinite(worded.number()) ? worded.number() : null;
            case Secrets.Secret secret -> options.shown(secret);
            case Collection<?> items -> {
                List<@Nullable Object> converted = new ArrayList<>();
                items.forEach(item -> converted.add(data(item, options)));
                yield converted;
            }
            case Map<?, ?> members -> {
                Map<String, @Nullable Object> converted = new LinkedHashMap<>();
                members.forEach((name, member) -> converted.put(String.valueOf(name), data(member, options)));
                yield converted;
            }
            case null, default -> value;
        };
    }

    private String formatNumber(Number number, TextOptions options) {
        return switch (this) {
            case COUNT -> Units.count(number.longValue());
            case DURATION -> Units.duration(number.longValue());
            case TIME -> options.time(number.longValue());
            case BYTES -> Units.bytes(number.longValue());
            case FRACTION -> Units.percent(number.doubleValue());
            case DECIMAL -> Units.number(number.doubleValue());
            case TEXT, ID -> number.toString();
        };
    }
}
