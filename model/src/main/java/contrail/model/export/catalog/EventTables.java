package contrail.model.export.catalog;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.text.Secrets;
import contrail.model.diagnosis.EventListings;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recorded events as tables, with the values as they were recorded. */
final class EventTables {
    private EventTables() {}

    static Table<EventRef> of(String name, Scope scope, EventTable events, StackIds stacks) {
        Table<EventRef> empty =
                new Table<>(name, events.type().label(), true, List.of(), () -> scope.events(events).stream());
        Table<EventRef> table = empty.with("start", ColumnType.TIMESTAMPTZ, "When it began", EventRef::start)
                .withNumber("duration_nanos", "How long it lasted, as recorded", EventRef::duration)
                .withThread(scope.recording(), EventRef::thread)
                .withNumber("stack_id", "Its stack, in stacks and frames", stacks::of);
        SafeNames names = new SafeNames();
        names.column(Table.RECORDING);
        table.columns().forEach(column -> names.column(column.name()));
        for (int index = 0; index < events.type().fields().size(); index++) {
            Field field = events.type().fields().get(index);
            Column values = events.column(index);
            if (Secrets.isSecretNumber(field)) {
                table = table.withText(
                        names.column(field.name()),
                        field.label(),
                        event -> Secrets.secretNumber(values.get(event.row())));
                continue;
            }
            table = table.with(
                    names.column(field.name()),
                    typeOf(field.type()),
                    field.label() + unitOf(field.type()),
                    event -> value(scope.recording(), stacks, event, field, values));
        }
        return table;
    }

    /** Joins a few long streams. Unlike {@code flatMap}, this lets an iterator take one row at a time. */
    static <T> Stream<T> chained(Stream<Stream<T>> parts) {
        return parts.reduce(Stream::concat).orElseGet(Stream::empty);
    }

    private static @Nullable Object value(
            Recording recording, StackIds stacks, EventRef event, Field field, Column values) {
        long value = values.get(event.row());
        if (value == field.type().absent()) {
            return null;
        }
        return switch (field.type()) {
            case STACK -> stacks.of(event.table().symbols(), (int) value);
            case ADDRESS -> value;
            default -> EventListings.value(recording, event, field, values);
        };
    }

    private static ColumnType typeOf(Field.Type type) {
        return switch (type) {
            case TEXT, THREAD, PATH -> ColumnType.VARCHAR;
            case BOOLEAN -> ColumnType.BOOLEAN;
            case TIME -> ColumnType.TIMESTAMPTZ;
            case DECIMAL, FRACTION, BYTES_PER_SECOND, BITS_PER_SECOND, HERTZ -> ColumnType.DOUBLE;
            case INTEGER, BYTES, ADDRESS, DURATION, STACK -> ColumnType.BIGINT;
        };
    }

    private static String unitOf(Field.Type type) {
        return switch (type) {
            case DURATION -> ", in nanoseconds";
            case BYTES -> ", in bytes";
            case FRACTION -> ", where 1 is 100%";
            case BYTES_PER_SECOND -> ", in bytes a second";
            case BITS_PER_SECOND -> ", in bits a second";
            case HERTZ -> ", in hertz";
            case STACK -> ", as a stack_id";
            default -> "";
        };
    }
}
