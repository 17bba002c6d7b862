package contrail.model.rules;

import contrail.model.TimeRange;
import contrail.model.data.table.Method;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a finding's figures as JSON shows them: each component of its record that is a number, a flag, a name or a length of time. */
public final class FactValues {
    private FactValues() {}

    public static Map<String, @Nullable Object> of(Record facts) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (RecordComponent component : facts.getClass().getRecordComponents()) {
            switch (read(facts, component)) {
                case null -> values.put(component.getName(), null);
                case Method method -> values.put(component.getName(), method.qualifiedName());
                case Enum<?> constant ->
                    values.put(component.getName(), constant.name().toLowerCase(Locale.ROOT));
                case TimeRange range -> values.put(component.getName() + "Nanos", range.lengthNanos());
                case Double number -> values.put(component.getName(), number.isNaN() ? null : number);
                case Object value
                when value instanceof Number || value instanceof Boolean || value instanceof String ->
                    values.put(component.getName(), value);
                default -> {}
            }
        }
        return values;
    }

    private static @Nullable Object read(Record facts, RecordComponent component) {
        try {
            component.getAccessor().setAccessible(true);
            return component.getAccessor().invoke(facts);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A record's accessor cannot be read", e);
        }
    }
}
