package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.table.Field;
import contrail.model.data.text.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.AnnotationElement;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedObject;
import org.jspecify.annotations.Nullable;

/**
 * How one field of a JDK event becomes a cell. Units come from the chunk's metadata, once per type.
 *
 * @param structure the field that holds this one, or null for a field of the event itself
 * @param unit nanoseconds per unit for times, or 0 for ticks; for other whole numbers, a mask that makes them unsigned
 */
record JdkColumn(Field field, @Nullable String structure, String name, long unit) {
    private static final long TICKS = 0;
    private static final long ALL_BITS = -1;

    /** A structure of numbers gives a column for each; any other is kept as text. */
    static Stream<JdkColumn> of(ValueDescriptor value) {
        List<ValueDescriptor> parts = value.getFields();
        if (!value.isArray()
                && !parts.isEmpty()
                && parts.stream().allMatch(part -> !part.getTypeName().contains("."))) {
            return parts.stream().map(part -> of(part, value));
        }
        return Stream.of(of(value, null));
    }

    private static JdkColumn of(ValueDescriptor value, @Nullable ValueDescriptor structure) {
        Map<String, String> annotations = new HashMap<>();
        for (AnnotationElement annotation : value.getAnnotationElements()) {
            annotations.put(
                    Names.simple(annotation.getTypeName()),
                    annotation.getValues().isEmpty()
                            ? ""
                            : String.valueOf(annotation.getValues().getFirst()));
        }
        Field.Type type = typeOf(value, annotations);
        long unit = switch (type) {
            case DURATION -> nanosPer(annotations.getOrDefault("Timespan", ""));
            case TIME -> nanosPer(annotations.getOrDefault("Timestamp", ""));
            default -> annotations.containsKey("Unsigned") ? unsignedMask(value.getTypeName()) : ALL_BITS;
        };
        String label = annotations.getOrDefault("Label", value.getName());
        if (structure == null) {
            return new JdkColumn(
                    new Field(value.getName(), label, type, annotations.containsKey("Contextual")),
                    null,
                    value.getName(),
                    unit);
        }
        String structureLabel = requireNonNullElse(structure.getLabel(), structure.getName());
        Field field = new Field(structure.getName() + "." + value.getName(), structureLabel + ": " + label, type);
        return new JdkColumn(field, structure.getName(), value.getName(), unit);
    }

    private static long nanosPer(String unit) {
        return switch (unit) {
            case "TICKS" -> TICKS;
            case "MICROSECONDS" -> 1_000;
            case "MILLISECONDS", "MILLISECONDS_SINCE_EPOCH" -> 1_000_000;
            case "SECONDS" -> 1_000_000_000;
            default -> 1;
        };
    }

    private static long unsignedMask(String typeName) {
        return switch (typeName) {
            case "byte" -> 0xFF;
            case "short" -> 0xFFFF;
            case "int" -> 0xFFFF_FFFFL;
            default -> ALL_BITS;
        };
    }

    private static Field.Type typeOf(ValueDescriptor value, Map<String, String> annotations) {

        return switch (value.isArray() ? "" : value.getTypeName()) {
            case "java.lang.Thread" -> Field.Type.THREAD;
            case "jdk.types.StackTrace", "com.oracle.jfr.types.StackTrace" -> Field.Type.STACK;
            case "boolean" -> Field.Type.BOOLEAN;
            case "float", "double" -> decimalType(annotations);
            case "byte", "short", "int", "long" -> wholeType(annotations);
            default -> Field.Type.TEXT;
        };
    }

    private static Field.Type decimalType(Map<String, String> annotations) {
        if (annotations.containsKey("Percentage")) {
            return Field.Type.FRACTION;
        }
        return annotations.containsKey("Frequency") ? rateType(annotations) : Field.Type.DECIMAL;
    }

    private static Field.Type wholeType(Map<String, String> annotations) {
        if (annotations.containsKey("Timespan")) {
            return Field.Type.DURATION;
        } else if (annotations.containsKey("Timestamp")) {
            return Field.Type.TIME;
        } else if (annotations.containsKey("Frequency")) {
            return rateType(annotations);
        } else if (annotations.containsKey("MemoryAddress")) {
            return Field.Type.ADDRESS;
        }
        return "BYTES".equals(annotations.get("DataAmount")) ? Field.Type.BYTES : Field.Type.INTEGER;
    }

    private static Field.Type rateType(Map<String, String> annotations) {
        return switch (annotations.getOrDefault("DataAmount", "")) {
            case "BITS" -> Field.Type.BITS_PER_SECOND;
            case "BYTES" -> Field.Type.BYTES_PER_SECOND;
            default -> Field.Type.HERTZ;
        };
    }

    /** OpenJ9 writes a park's timeout in milliseconds and its end on a monotonic clock, whatever its metadata says. */
    JdkColumn asOpenJ9Park() {
        return switch (name) {
            case "timeout" -> new JdkColumn(field, null, name, 1_000_000);
            case "until" ->
                new JdkColumn(new Field(name, "Until (monotonic clock)", Field.Type.INTEGER), null, name, ALL_BITS);
            default -> this;
        };
    }

    long cell(RecordedObject event, JdkValues values, TickClock clock) {
        RecordedObject holder = structure == null ? event : event.getValue(structure);
        Object value = holder == null ? null : holder.getValue(name);
        if (value == null) {
            return field.type().absent();
        }
        return switch (field.type()) {
            case TEXT -> values.text(value);
            case THREAD -> values.thread(value);
            case STACK -> values.stack(value);
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case INTEGER, BYTES, ADDRESS -> whole(value) & unit;
            case DURATION, TIME -> time(whole(value), clock);
            default -> Double.doubleToRawLongBits(((Number) value).doubleValue());
        };
    }

    private static long whole(Object value) {
        return value instanceof Long number ? number : ((Number) value).longValue();
    }

    private long time(long amount, TickClock clock) {
        if (amount == Long.MIN_VALUE || amount == Long.MAX_VALUE || unit == 1) {
            return amount;
        } else if (unit == TICKS) {
            return field.type() == Field.Type.TIME ? clock.timeAt(amount) : clock.nanos(amount);
        }
        return Math.abs(amount) > Long.MAX_VALUE / unit ? Long.MAX_VALUE : amount * unit;
    }
}
