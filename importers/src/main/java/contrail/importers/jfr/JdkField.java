package contrail.importers.jfr;

import java.util.List;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import org.jspecify.annotations.Nullable;

/**
 * A field of an event type.
 *
 * @param index its place among the event's {@link RawValues}; negative if it is read by name
 * @param isPlain whether it has no fields of its own
 */
record JdkField(String name, int index, boolean isPlain) {
    private static final int BY_NAME = -1;

    /** Returns null if the type has no such field. */
    static @Nullable JdkField of(jdk.jfr.EventType type, String name, boolean raw) {
        List<ValueDescriptor> fields = type.getFields();
        int position = indexOf(fields, name);
        if (position < 0) {
            return null;
        }
        int times = type.getField("duration") == null ? 1 : 2;
        ValueDescriptor field = fields.get(position);
        // The metadata's own instance of the name is the one that the parser compares fastest.
        return new JdkField(
                field.getName(),
                raw ? position - times : BY_NAME,
                field.getFields().isEmpty());
    }

    @Nullable
    Object read(RecordedEvent event) {
        if (index >= 0) {
            Object value = RawValues.of(event)[index];
            if (isPlain || value == null || value instanceof RecordedObject) {
                return value;
            }
        }
        return event.getValue(name);
    }

    /** The position of the first field with this name, or -1. */
    static int indexOf(List<ValueDescriptor> fields, String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).getName().equals(name)) {
                return i;
            }
        }
        return -1;
    }
}
