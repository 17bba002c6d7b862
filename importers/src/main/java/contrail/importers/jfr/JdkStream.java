package contrail.importers.jfr;

import contrail.model.Cancellation;
import contrail.model.data.table.TableBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Consumer;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;

/** One pass of {@code jdk.jfr.consumer} over a file whose chunks all have the same metadata. */
final class JdkStream {
    private final Map<Long, String> typeNames = new HashMap<>();
    private final IdentityHashMap<jdk.jfr.EventType, JdkEventLayout> layouts = new IdentityHashMap<>();
    private long delivered;

    /** Ends early, without a word, if the parser stumbles. Only the count of delivered events tells. */
    @SuppressWarnings("try") // Closing the stream is the only way to stop it.
    void run(Path file, Consumer<RecordedEvent> action) throws IOException {
        Thread caller = Thread.currentThread();
        delivered = 0;
        try (EventStream stream = EventStream.openFile(file)) {
            stream.setOrdered(false);
            stream.setReuse(true);
            stream.onMetadata(metadata -> metadata.getEventTypes()
                    .forEach(type -> typeNames.put(type.getId(), JdkEventLayout.modernName(type))));
            stream.onEvent(event -> {
                if ((++delivered & 0xFFF) == 0 && caller.isInterrupted()) {
                    stream.close();
                }
                action.accept(event);
            });
            stream.start();
        } catch (RuntimeException | InternalError | StackOverflowError e) {
            Cancellation.check();
        }
        Cancellation.check();
    }

    /** The events of the last run so far, with the one that is being delivered. */
    long delivered() {
        return delivered;
    }

    /** The names of the event types by their ids. It is empty if the parser would not take the metadata or the pools. */
    Map<Long, String> typeNames() {
        return typeNames;
    }

    /** The most columns that a table has had so far. */
    int mostColumns() {
        return layouts.values().stream()
                .mapToInt(layout -> layout.type().fields().size())
                .max()
                .orElse(0);
    }

    /** Returns what adds the events of one chunk to its data. */
    Consumer<RecordedEvent> into(ChunkData data) {
        return new Rows(data);
    }

    private final class Rows implements Consumer<RecordedEvent> {
        private record Table(JdkEventLayout layout, TableBuilder builder) {}

        private final ChunkData data;
        private final JdkValues values;
        private final IdentityHashMap<jdk.jfr.EventType, Table> tables = new IdentityHashMap<>();

        Rows(ChunkData data) {
            this.data = data;
            values = new JdkValues(data);
        }

        @Override
        public void accept(RecordedEvent event) {
            try {
                Table table = tables.get(event.getEventType());
                if (table == null) {
                    table = newTable(event.getEventType());
                }
                table.layout.addRow(event, data, values, table.builder);
            } catch (RuntimeException e) {
                data.countFailedEvent(e);
            }
        }

        private Table newTable(jdk.jfr.EventType type) {
            JdkEventLayout layout = layouts.computeIfAbsent(
                    type, _ -> new JdkEventLayout(type, data.chunk().openJ9()));
            Table table = new Table(layout, data.newTable(layout.type()));
            tables.put(type, table);
            return table;
        }
    }
}
