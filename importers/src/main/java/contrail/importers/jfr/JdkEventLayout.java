package contrail.importers.jfr;

import contrail.model.data.facts.OldObjects;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** How the events of one type become rows. It follows from the metadata alone, so chunks with the same can share it. */
final class JdkEventLayout {
    private static final String OLD_PREFIX = "com.oracle.jdk.";

    /** What an event says beyond its columns. */
    private enum Extra {
        NOTHING,
        EXPORT,
        READ,
        ROOT_PATH
    }

    private final EventType type;
    private final String startField;
    private final @Nullable String durationField;
    private final @Nullable String threadField;
    private final @Nullable String stackField;
    private final JdkColumn[] columns;
    private final Extra extra;
    private final long[] cells;

    JdkEventLayout(jdk.jfr.EventType declared, boolean openJ9) {
        String name = modernName(declared);
        startField = declared.getFields().getFirst().getName();
        durationField = ownName(declared, "duration");
        threadField = ownName(declared, declared.getField("sampledThread") != null ? "sampledThread" : "eventThread");
        stackField = ownName(declared, "stackTrace");
        List<@Nullable String> common = Arrays.asList("startTime", durationField, threadField, stackField);
        boolean openJ9Park = openJ9 && name.equals("jdk.ThreadPark");
        columns = declared.getFields().stream()
                .filter(value -> !common.contains(value.getName()))
                .flatMap(JdkColumn::of)
                .map(column -> openJ9Park ? column.asOpenJ9Park() : column)
                .toArray(JdkColumn[]::new);
        extra = switch (name) {
            case "jdk.ModuleExport" -> Extra.EXPORT;
            case "jdk.ModuleRequire" -> Extra.READ;
            case RootPath.EVENT_TYPE -> Extra.ROOT_PATH;
            default -> Extra.NOTHING;
        };
        List<Field> fields =
                new ArrayList<>(Arrays.stream(columns).map(JdkColumn::field).toList());
        if (extra == Extra.ROOT_PATH) {
            fields.add(OldObjects.PATH);
        }
        type = ChunkData.typeOf(name, declared.getLabel(), declared.getCategoryNames(), fields);
        cells = new long[fields.size()];
    }

    static String modernName(jdk.jfr.EventType declared) {
        String name = declared.getName();
        return name.startsWith(OLD_PREFIX) ? "jdk." + name.substring(OLD_PREFIX.length()) : name;
    }

    /** The metadata's own instance of a field's name is the one that the parser compares fastest. */
    private static @Nullable String ownName(jdk.jfr.EventType declared, String field) {
        return declared.getField(field) == null
                ? null
                : declared.getField(field).getName();
    }

    EventType type() {
        return type;
    }

    /** Times are read as ticks, because the parser would convert them with the clock of its stream's first chunk. */
    void addRow(RecordedEvent event, ChunkData data, JdkValues values, TableBuilder table) {
        TickClock clock = data.clock();
        long startTicks = event.<Long>getValue(startField);
        long start = clock.timeAt(startTicks);
        long end = durationField == null ? start : clock.timeAt(startTicks + event.<Long>getValue(durationField));
        if (!data.accepts(type.name(), start, end)) {
            data.countBadEvents(1);
            return;
        }
        int thread = threadField == null ? 0 : values.eventThread(event.getValue(threadField));
        int stack = stackField == null ? 0 : values.stack(event.getValue(stackField));
        for (int i = 0; i < columns.length; i++) {
            cells[i] = columns[i].cell(event, values, clock);
        }
        switch (extra) {
            case EXPORT -> values.export(event);
            case READ -> values.read(event);
            case ROOT_PATH -> cells[columns.length] = values.rootPath(event);
            case NOTHING -> {}
        }
        // The row is added last, so that a field that cannot be read leaves nothing behind.
        table.add(start, end - start, thread, stack, cells);
    }
}
