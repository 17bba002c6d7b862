package contrail.importers.jfr;

import contrail.model.EpochNanos;
import contrail.model.table.TableBuilder;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Adds the events that the JDK's parser delivers to a chunk's tables. */
final class JdkEvents {
    private final ChunkData data;
    private final boolean raw;
    private final Function<jdk.jfr.EventType, JdkLayout> layouts;
    private final JdkValues values;
    private final IdentityHashMap<jdk.jfr.EventType, Binding> bindings = new IdentityHashMap<>();
    private final double ticksPerNano;

    /** @param raw whether times and stacks are read as {@link RawValues} */
    JdkEvents(ChunkData data, boolean raw, Function<jdk.jfr.EventType, JdkLayout> layouts) {
        this.data = data;
        this.raw = raw;
        this.layouts = layouts;
        values = new JdkValues(data, raw);
        ticksPerNano = data.chunk().ticksPerSecond() / 1e9;
    }

    void declare(List<jdk.jfr.EventType> types) {
        types.forEach(type -> data.typeNames().put(type.getId(), JdkLayout.modernName(type)));
    }

    void add(RecordedEvent event) {
        try {
            Binding binding = bindings.get(event.getEventType());
            if (binding == null) {
                binding = new Binding(layouts.apply(event.getEventType()));
                bindings.put(event.getEventType(), binding);
            }
            binding.add(event);
        } catch (RuntimeException e) {
            data.countFailedEvent(e);
        }
    }

    /** Rounds as {@link RecordedEvent#getStartTime} does. */
    private long nanos(long ticks) {
        Chunk chunk = data.chunk();
        return chunk.startNanos() + (long) ((ticks - chunk.startTicks()) / ticksPerNano);
    }

    /** The table of one event type. */
    private final class Binding {
        private final String typeName;
        private final TableBuilder table;
        private final @Nullable JdkField threadField;
        private final @Nullable JdkField stackField;
        private final JdkColumn[] columns;
        private final JdkField[] sources;
        private final long[] cells;
        private final boolean isExport;
        private final boolean isRead;
        private final boolean isOldObject;

        Binding(JdkLayout layout) {
            typeName = layout.type().name();
            table = data.newTable(layout.type());
            threadField = layout.thread();
            stackField = layout.stack();
            columns = layout.columns().toArray(JdkColumn[]::new);
            sources = layout.sources().toArray(JdkField[]::new);
            cells = new long[layout.type().fields().size()];
            isExport = typeName.equals("jdk.ModuleExport");
            isRead = typeName.equals("jdk.ModuleRequire");
            isOldObject = typeName.equals(RootPath.EVENT_TYPE);
        }

        void add(RecordedEvent event) {
            long start = raw ? nanos(RawValues.startTicks(event)) : EpochNanos.of(event.getStartTime());
            long end = raw ? nanos(RawValues.endTicks(event)) : EpochNanos.of(event.getEndTime());
            if (!data.accepts(typeName, start, end)) {
                data.countBadEvents(1);
                return;
            }
            int thread = threadField == null ? 0 : values.eventThread(threadField.read(event));
            int stack = stackField == null ? 0 : values.stack(stackField.read(event));
            for (int i = 0; i < columns.length; i++) {
                cells[i] = columns[i].cell(sources[i].read(event), values, data.chunk());
            }
            if (isExport) {
                values.export(event);
            } else if (isRead) {
                values.read(event);
            } else if (isOldObject) {
                cells[columns.length] = values.rootPath(event);
            }
            // The row is added last, so that a field that cannot be read leaves nothing behind.
            table.add(start, end - start, thread, stack, cells);
        }
    }
}
