package contrail.importers.jfr;

import contrail.model.Cancellation;
import contrail.model.EpochNanos;
import contrail.model.table.TableBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Reads one chunk with {@code jdk.jfr.consumer}, and goes on behind an event that the parser stumbles over. */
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
    private final JdkValues values;
    private final IdentityHashMap<jdk.jfr.EventType, Binding> bindings = new IdentityHashMap<>();
    private final Thread caller = Thread.currentThread();
    private long delivered;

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
        stream.onMetadata(metadata ->
                metadata.getEventTypes().forEach(type -> data.typeNames().put(type.getId(), modernName(type))));
        stream.onEvent(event -> {
            if ((++delivered & 0xFFF) == 0 && caller.isInterrupted()) {
                stream.close();
            }
            add(event);
        });
        stream.start();
    }

    private static String modernName(jdk.jfr.EventType type) {
        return type.getName().startsWith("com.oracle.jdk.")
                ? type.getName().substring("com.oracle.".length())
                : type.getName();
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

    /** The columns of one event type. */
    private final class Binding {
        private final String typeName;
        private final TableBuilder table;
        private final JdkColumn[] columns;
        private final long[] cells;
        private final @Nullable String threadField;
        private final @Nullable String stackField;
        private final boolean isExport;
        private final boolean isRead;

        Binding(jdk.jfr.EventType type) {
            String name = modernName(type);
            typeName = name;
            threadField = fieldName(type, type.getField("sampledThread") != null ? "sampledThread" : "eventThread");
            stackField = fieldName(type, "stackTrace");
            List<String> common = Arrays.asList("startTime", "duration", threadField, stackField);
            boolean openJ9Park = data.chunk().openJ9() && name.equals("jdk.ThreadPark");
            Stream<JdkColumn> declared = type.getFields().stream()
                    .filter(value -> !common.contains(value.getName()))
                    .flatMap(JdkColumn::of)
                    .map(column -> openJ9Park ? column.asOpenJ9Park() : column);
            Stream<JdkColumn> added =
                    name.equals(RootPath.EVENT_TYPE) ? Stream.of(JdkColumn.ROOT_PATH) : Stream.empty();
            columns = Stream.concat(declared, added).toArray(JdkColumn[]::new);
            cells = new long[columns.length];
            table = data.newTable(
                    name,
                    type.getLabel(),
                    type.getCategoryNames(),
                    Arrays.stream(columns).map(JdkColumn::field).toList());
            isExport = name.equals("jdk.ModuleExport");
            isRead = name.equals("jdk.ModuleRequire");
        }

        /** Returns the metadata's own instance of the name, which the parser compares faster; null without the field. */
        private static @Nullable String fieldName(jdk.jfr.EventType type, String name) {
            ValueDescriptor field = type.getField(name);
            return field == null ? null : field.getName();
        }

        void add(RecordedEvent event) {
            long start = EpochNanos.of(event.getStartTime());
            long end = EpochNanos.of(event.getEndTime());
            if (!data.accepts(typeName, start, end)) {
                data.countBadEvents(1);
                return;
            }
            int thread = threadField == null ? 0 : values.eventThread(event.getValue(threadField));
            int stack = stackField == null ? 0 : values.stack(event.getValue(stackField));
            for (int i = 0; i < columns.length; i++) {
                cells[i] = columns[i].cell(event, values, data.chunk());
            }
            if (isExport) {
                values.export(event);
            } else if (isRead) {
                values.read(event);
            }
            // The row is added last, so that a field that cannot be read leaves nothing behind.
            table.add(start, end - start, thread, stack, cells);
        }
    }
}
