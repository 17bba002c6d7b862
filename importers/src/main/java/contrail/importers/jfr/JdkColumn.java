package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Names;
import contrail.model.table.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.AnnotationElement;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import org.jspecify.annotations.Nullable;

/**
 * How one field of a JDK event becomes a cell. Units come from the chunk's metadata, once per type.
 *
 * @param structure the field that holds this one, or null for a field of the event itself
 * @param unit nanoseconds per unit for times, or 0 for ticks; for other whole numbers, a mask that makes them unsigned
 */
record JdkColumn(Field field, @Nullable String structure, String name, long unit) {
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
        Map<String, String> notes = new HashMap<>();
        for (AnnotationElement note : value.getAnnotationElements()) {
            notes.put(
                    Names.simple(note.getTypeName()),
                    note.getValues().isEmpty()
                            ? ""
                            : String.valueOf(note.getValues().getFirst()));
        }
        Field.Type type = typeOf(value, notes);
        long unit = switch (type == Field.Type.DURATION
                ? notes.getOrDefault("Timespan", "")
                : type == Field.Type.TIME
                        ? notes.getOrDefault("Timestamp", "")
                        : notes.containsKey("Unsigned") ? value.getTypeName() : "") {
            case "TICKS" -> 0;
            case "NANOSECONDS", "NANOSECONDS_SINCE_EPOCH" -> 1;
            case "MICROSECONDS" -> 1_000;
            case "MILLISECONDS", "MILLISECONDS_SINCE_EPOCH" -> 1_000_000;
            case "SECONDS" -> 1_000_000_000;
            case "byte" -> 0xFF;
            case "short" -> 0xFFFF;
            case "int" -> 0xFFFF_FFFFL;
            default -> type == Field.Type.DURATION || type == Field.Type.TIME ? 1 : -1;
        };
        String label = notes.getOrDefault("Label", value.getName());
        return structure == null
                ? new JdkColumn(new Field(value.getName(), label, type), null, value.getName(), unit)
                : new JdkColumn(
                        new Field(
                                structure.getName() + "." + value.getName(),
                                requireNonNullElse(structure.getLabel(), structure.getName()) + ": " + label,
                                type),
                        structure.getName(),
                        value.getName(),
                        unit);
    }

    private static Field.Type typeOf(ValueDescriptor value, Map<String, String> notes) {
        Field.Type rate = !notes.containsKey("Frequency")
                ? Field.Type.DECIMAL
                : switch (notes.getOrDefault("DataAmount", "")) {
                    case "BITS" -> Field.Type.BITS_PER_SECOND;
                    case "BYTES" -> Field.Type.BYTES_PER_SECOND;
                    default -> Field.Type.HERTZ;
                };
        return switch (value.isArray() ? "" : value.getTypeName()) {
            case "java.lang.Thread" -> Field.Type.THREAD;
            case "jdk.types.StackTrace", "com.oracle.jfr.types.StackTrace" -> Field.Type.STACK;
            case "boolean" -> Field.Type.BOOLEAN;
            case "float", "double" -> notes.containsKey("Percentage") ? Field.Type.FRACTION : rate;
            case "byte", "short", "int", "long" ->
                notes.containsKey("Timespan")
                        ? Field.Type.DURATION
                        : notes.containsKey("Timestamp")
                                ? Field.Type.TIME
                                : notes.containsKey("Frequency")
                                        ? rate
                                        : notes.containsKey("MemoryAddress")
                                                ? Field.Type.ADDRESS
                                                : "BYTES".equals(notes.get("DataAmount"))
                                                        ? Field.Type.BYTES
                                                        : Field.Type.INTEGER;
            default -> Field.Type.TEXT;
        };
    }

    /** OpenJ9 writes a park's timeout in milliseconds and its end on a monotonic clock, whatever its metadata says. */
    JdkColumn asOpenJ9Park() {
        return switch (name) {
            case "timeout" -> new JdkColumn(field, null, name, 1_000_000);
            case "until" ->
                new JdkColumn(new Field(name, "Until (monotonic clock)", Field.Type.INTEGER), null, name, -1);
            default -> this;
        };
    }

    long cell(RecordedEvent event, JdkValues values, Chunk chunk) {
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
            case DURATION, TIME -> time(whole(value), chunk);
            default -> Double.doubleToRawLongBits(((Number) value).doubleValue());
        };
    }

    private static long whole(Object value) {
        return value instanceof Long number ? number : ((Number) value).longValue();
    }

    private long time(long amount, Chunk chunk) {
        if (amount == Long.MIN_VALUE || amount == Long.MAX_VALUE || unit == 1) {
            return amount;
        } else if (unit == 0) {
            return field.type() == Field.Type.TIME
                    ? chunk.startNanos() + chunk.ticksToNanos(amount - chunk.startTicks())
                    : chunk.ticksToNanos(amount);
        }
        return Math.abs(amount) > Long.MAX_VALUE / unit ? Long.MAX_VALUE : amount * unit;
    }
}
