package contrail.importers.jfr;

import contrail.model.data.EpochNanos;
import contrail.model.data.facts.OldObjects;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Adds the events that the JDK's parser delivers to a chunk's tables. */
final class JdkEvents {
    private final ChunkData data;
    private final JdkValues values;
    private final IdentityHashMap<jdk.jfr.EventType, Binding> bindings = new IdentityHashMap<>();

    JdkEvents(ChunkData data) {
        this.data = data;
        values = new JdkValues(data);
    }

    void declare(List<jdk.jfr.EventType> types) {
        types.forEach(type -> data.typeNames().put(type.getId(), modernName(type)));
    }

    void add(RecordedEvent event) {
        try {
            bindings.computeIfAbsent(event.getEventType(), Binding::new).add(event);
        } catch (RuntimeException e) {
            data.countFailedEvent(e);
        }
    }

    private static String modernName(jdk.jfr.EventType type) {
        return type.getName().replaceFirst("^com\\.oracle\\.jdk\\.", "jdk.");
    }

    /** How the events of one type become rows of its table. */
    private final class Binding {
        private final String name;
        private final TableBuilder table;
        private final @Nullable String threadField;
        private final @Nullable String stackField;
        private final JdkColumn[] columns;
        private final long[] cells;

        Binding(jdk.jfr.EventType type) {
            name = modernName(type);
            threadField = ownName(type, type.getField("sampledThread") != null ? "sampledThread" : "eventThread");
            stackField = ownName(type, "stackTrace");
            List<@Nullable String> common = Arrays.asList("startTime", "duration", threadField, stackField);
            boolean openJ9Park = data.chunk().openJ9() && name.equals("jdk.ThreadPark");
            columns = type.getFields().stream()
                    .filter(value -> !common.contains(value.getName()))
                    .flatMap(JdkColumn::of)
                    .map(column -> openJ9Park ? column.asOpenJ9Park() : column)
                    .toArray(JdkColumn[]::new);
            List<Field> fields =
                    new ArrayList<>(Arrays.stream(columns).map(JdkColumn::field).toList());
            if (name.equals(RootPath.EVENT_TYPE)) {
                fields.add(OldObjects.PATH);
            }
            table = data.newTable(ChunkData.eventType(name, type.getLabel(), type.getCategoryNames(), fields));
            cells = new long[fields.size()];
        }

        /** The metadata's own instance of a field's name is the one that the parser compares fastest. */
        private static @Nullable String ownName(jdk.jfr.EventType type, String field) {
            return type.getField(field) == null ? null : type.getField(field).getName();
        }

        void add(RecordedEvent event) {
            long start = EpochNanos.of(event.getStartTime());
            long end = EpochNanos.of(event.getEndTime());
            if (!data.accepts(name, start, end)) {
                data.countBadEvents(1);
                return;
            }
            int thread = threadField == null ? 0 : values.eventThread(event.getValue(threadField));
            int stack = stackField == null ? 0 : values.stack(event.getValue(stackField));
            for (int i = 0; i < columns.length; i++) {
                cells[i] = columns[i].cell(event, values, data.chunk().header());
            }
            switch (name) {
                case "jdk.ModuleExport" -> values.export(event);
                case "jdk.ModuleRequire" -> values.read(event);
                case RootPath.EVENT_TYPE -> cells[columns.length] = values.rootPath(event);
                default -> {}
            }
            // The row is added last, so that a field that cannot be read leaves nothing behind.
            table.add(start, end - start, thread, stack, cells);
        }
    }
}
