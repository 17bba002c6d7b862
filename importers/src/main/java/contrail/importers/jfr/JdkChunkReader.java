package contrail.importers.jfr;

import contrail.model.Cancellation;
import contrail.model.data.EpochNanos;
import contrail.model.data.facts.OldObjects;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Reads the copy of a chunk with the API of {@code jdk.jfr.consumer}, and goes on behind an event that the parser stumbles over. */
final class JdkChunkReader {
    /** Each new attempt parses the pools again, so a chunk full of bad events is given up. */
    private static final int MOST_ATTEMPTS = 16;

    enum Outcome {
        COMPLETE,
        GAVE_UP,
        /** The parser would not take the metadata or the pools, so nothing was added. */
        REFUSED
    }

    private final ChunkData data;
    private final Thread caller = Thread.currentThread();
    private long delivered;
    private final JdkValues values;
    private final IdentityHashMap<jdk.jfr.EventType, Binding> bindings = new IdentityHashMap<>();

    JdkChunkReader(ChunkData data) {
        this.data = data;
        values = new JdkValues(data);
    }

    Outcome read(ChunkCopy copy) throws IOException {
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            delivered = 0;
            try (EventStream stream = EventStream.openFile(copy.path())) {
                run(stream);
            } catch (RuntimeException | InternalError | StackOverflowError e) {
                // The parser has stumbled. How far it came is worked out below.
                Cancellation.check();
            }
            Cancellation.check();
            if (data.typeNames().isEmpty()) {
                return Outcome.REFUSED;
            }
            // The stream swallows a failure to read, so only the count tells whether it came to the end.
            if (delivered >= copy.eventsLeft()) {
                return Outcome.COMPLETE;
            }
            if (copy.hideEvents(delivered + 1, data.typeNames().keySet()) <= delivered) {
                // What is left has types that the metadata does not declare.
                data.countBadEvents(copy.eventsLeft());
                return Outcome.COMPLETE;
            }
            data.countBadEvents(1);
        }
        return Outcome.GAVE_UP;
    }

    private void run(EventStream stream) {
        stream.setOrdered(false);
        stream.setReuse(true);
        stream.onMetadata(metadata -> declare(metadata.getEventTypes()));
        stream.onEvent(event -> {
            if ((++delivered & 0xFFF) == 0 && caller.isInterrupted()) {
                stream.close();
            }
            add(event);
        });
        stream.start();
    }

    private void declare(List<jdk.jfr.EventType> types) {
        types.forEach(type -> data.typeNames().put(type.getId(), modernName(type)));
    }

    private void add(RecordedEvent event) {
        try {
            Binding binding = bindings.get(event.getEventType());
            if (binding == null) {
                binding = new Binding(event.getEventType());
                bindings.put(event.getEventType(), binding);
            }
            binding.add(event);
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
            table = data.newTable(name, type.getLabel(), type.getCategoryNames(), fields);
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
