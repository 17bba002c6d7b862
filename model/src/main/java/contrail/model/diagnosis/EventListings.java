package contrail.model.diagnosis;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Link;
import contrail.model.data.table.Symbols;
import contrail.model.data.text.HarmlessSettings;
import contrail.model.data.text.Secrets;
import contrail.model.schema.Attribute;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import contrail.model.topics.memory.PathWording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of events as a listing, whose rows are made only when they are looked at. */
public final class EventListings {
    private EventListings() {}

    public static Listing<EventRef> of(Scope scope, EventTable table) {
        Recording recording = scope.recording();
        List<EventRef> events = scope.events(table);
        Listing<EventRef> listing = Listing.of(
                        table.type().name(), table.type().label(), events, event -> Key.event(recording, event))
                .with("start", "Start", ValueType.TIME, EventRef::start);
        if (table.longestNanos() > 0) {
            listing = listing.with("durationNanos", "Duration", ValueType.DURATION, EventRef::duration);
        }
        listing = listing.with(
                "thread",
                "Thread",
                ValueType.TEXT,
                event -> event.thread() == 0 ? "" : recording.threadName(event.thread()));
        for (Attribute<EventRef> field : fields(recording, table)) {
            listing = listing.with(field);
        }
        return listing;
    }

    public static List<Attribute<EventRef>> fields(Recording recording, EventTable table) {
        List<Attribute<EventRef>> attributes = new ArrayList<>();
        for (int index = 0; index < table.type().fields().size(); index++) {
            Field field = table.type().fields().get(index);
            Column column = table.column(index);
            if (Secrets.isSecretNumber(field)) {
                attributes.add(new Attribute<>(
                        field.name(),
                        field.label(),
                        ValueType.ID,
                        event -> Secrets.secretNumber(column.get(event.row()))));
                continue;
            }
            attributes.add(new Attribute<>(
                    field.name(),
                    field.label() + unit(field.type()),
                    valueType(field.type()),
                    event -> value(recording, event, field, column)));
        }
        return attributes;
    }

    /** A text that is a secret, a setting or a command line comes in the form that masks it. */
    public static @Nullable Object value(Recording recording, EventRef event, Field field, Column column) {
        long value = column.get(event.row());
        Symbols symbols = event.table().symbols();
        return switch (field.type()) {
            case TEXT -> {
                String text = symbols.text((int) value, "");
                yield value == 0 ? text : HarmlessSettings.ofField(event, field, text);
            }
            case THREAD -> value == 0 ? null : recording.threadName((int) value);
            case STACK -> value == 0 ? "" : symbols.frame((int) value).toString();
            case PATH -> value == 0 ? null : PathWording.inOneLine(Link.path(symbols, (int) value));
            case BOOLEAN -> value == Column.ABSENT ? null : Boolean.valueOf(value == 1);
            case ADDRESS -> value == Column.ABSENT ? null : "0x" + Long.toHexString(value);
            case DECIMAL, FRACTION, BYTES_PER_SECOND, BITS_PER_SECOND, HERTZ -> column.getDouble(event.row());
            case INTEGER, BYTES, DURATION, TIME -> value;
        };
    }

    private static ValueType valueType(Field.Type type) {
        return switch (type) {
            case INTEGER -> ValueType.ID;
            case DECIMAL, BYTES_PER_SECOND, BITS_PER_SECOND, HERTZ -> ValueType.DECIMAL;
            case FRACTION -> ValueType.FRACTION;
            case BYTES -> ValueType.BYTES;
            case DURATION -> ValueType.DURATION;
            case TIME -> ValueType.TIME;
            case BOOLEAN, ADDRESS, TEXT, THREAD, STACK, PATH -> ValueType.TEXT;
        };
    }

    private static String unit(Field.Type type) {
        return switch (type) {
            case BYTES_PER_SECOND -> " (B/s)";
            case BITS_PER_SECOND -> " (bit/s)";
            case HERTZ -> " (Hz)";
            default -> "";
        };
    }
}
