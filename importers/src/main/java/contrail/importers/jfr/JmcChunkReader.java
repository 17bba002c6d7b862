package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Cancellation;
import contrail.model.data.facts.OldObjects;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmc.flightrecorder.CouldNotLoadRecordingException;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;
import org.openjdk.jmc.flightrecorder.parser.IEventSink;
import org.openjdk.jmc.flightrecorder.parser.IEventSinkFactory;
import org.openjdk.jmc.flightrecorder.parser.IParserExtension;
import org.openjdk.jmc.flightrecorder.parser.ValueField;
import org.openjdk.jmc.flightrecorder.parser.synthetic.SyntheticAttributeExtension;

/** Reads the chunks that the JDK refuses, with Mission Control's parser: format 0.9, and pools without entries. */
final class JmcChunkReader implements IEventSinkFactory {
    /** Held, because a logger that nothing refers to forgets its level. */
    private static final Logger PARSER_LOG = Logger.getLogger("org.openjdk.jmc");

    private final ChunkData data;
    private final JmcValues values;
    private final Thread caller = Thread.currentThread();

    private JmcChunkReader(ChunkData data) {
        this.data = data;
        values = new JmcValues(data);
    }

    static void read(ChunkCopy copy, ChunkData data) throws IOException {
        PARSER_LOG.setLevel(Level.OFF);
        IParserExtension intoTables = new IParserExtension() {
            private final JmcChunkReader reader = new JmcChunkReader(data);

            @Override
            public IEventSinkFactory getEventSinkFactory(IEventSinkFactory unused) {
                return reader;
            }
        };
        try {
            // Format 0.9 needs the renaming that JMC does. In later formats it would only add fields and events.
            JfrLoaderToolkit.loadEvents(
                    List.of(copy.path().toFile()),
                    data.chunk().legacy()
                            ? List.of(new SyntheticAttributeExtension(), intoTables)
                            : List.of(intoTables));
        } catch (IOException
                | CouldNotLoadRecordingException
                | RuntimeException
                | InternalError
                | StackOverflowError e) {
            Cancellation.check();
            if (e instanceof RuntimeException fault && !ChunkData.isDamage(fault)) {
                throw fault;
            }
            throw new IOException("its metadata, constant pools or events are damaged", e);
        }
    }

    @Override
    public IEventSink create(
            String identifier,
            @Nullable String label,
            String @Nullable [] category,
            @Nullable String description,
            List<ValueField> declared) {
        TypeNames names = TypeNames.of(identifier);
        List<String> path = category == null ? List.of() : Arrays.asList(category);
        return new Sink(names, label, path, declared);
    }

    @Override
    public void flush() {}

    /** Adds the events of one type to its table. An event is an array of values in the order of the declared fields. */
    private final class Sink implements IEventSink {
        private final String typeName;
        private final List<String> fieldNames;
        // Where the values that every event has lie in the array, or -1.
        private final int startAt;
        private final int endAt;
        private final int durationAt;
        private final int threadAt;
        private final int stackAt;
        /** Where the value of each of the table's fields lies in the array. */
        private final int[] fieldsAt;

        private final List<Field> fields = new ArrayList<>();
        private final long[] cells;
        private final TableBuilder table;

        Sink(TypeNames names, @Nullable String label, List<String> category, List<ValueField> declared) {
            typeName = names.type();
            fieldNames = declared.stream()
                    .map(field -> names.field(field.getIdentifier()))
                    .toList();
            startAt = fieldNames.indexOf("startTime");
            endAt = fieldNames.indexOf("(endTime)");
            durationAt = fieldNames.indexOf("duration");
            threadAt = fieldNames.indexOf(fieldNames.contains("sampledThread") ? "sampledThread" : "eventThread");
            stackAt = fieldNames.indexOf("stackTrace");
            List<Integer> common = List.of(startAt, endAt, durationAt, threadAt, stackAt);
            fieldsAt = IntStream.range(0, fieldNames.size())
                    .filter(at -> !common.contains(at))
                    .toArray();
            for (int at : fieldsAt) {
                String name = fieldNames.get(at);
                ValueField field = declared.get(at);
                fields.add(new Field(
                        name,
                        requireNonNullElse(field.getName(), name),
                        JmcValues.typeOf(name, field.getContentType())));
            }
            if (typeName.equals(RootPath.EVENT_TYPE)) {
                fields.add(OldObjects.PATH);
            }
            cells = new long[fields.size()];
            table = data.newTable(ChunkData.typeOf(typeName, label, category, fields));
        }

        @Override
        public void addEvent(Object[] event) {
            if (caller.isInterrupted()) {
                throw new CancellationException();
            }
            try {
                add(event);
            } catch (RuntimeException e) {
                data.countFailedEvent(e);
            }
        }

        private void add(Object[] event) {
            long start = values.cell(Field.Type.TIME, valueAt(event, startAt < 0 ? endAt : startAt));
            long duration = Math.max(0, values.cell(Field.Type.DURATION, valueAt(event, durationAt)));
            long end = endAt < 0 ? start + duration : values.cell(Field.Type.TIME, event[endAt]);
            if (!data.accepts(typeName, start, end)) {
                data.countBadEvents(1);
                return;
            }
            int thread = (int) values.cell(Field.Type.THREAD, valueAt(event, threadAt));
            int stack = (int) values.cell(Field.Type.STACK, valueAt(event, stackAt));
            for (int i = 0; i < fieldsAt.length; i++) {
                cells[i] = values.cell(fields.get(i).type(), event[fieldsAt[i]]);
            }
            if (typeName.equals("jdk.ModuleExport")) {
                values.export(valueOf(event, "exportedPackage"), valueOf(event, "targetModule"));
            } else if (typeName.equals("jdk.ModuleRequire")) {
                values.read(valueOf(event, "source"), valueOf(event, "requiredModule"));
            } else if (typeName.equals(RootPath.EVENT_TYPE)) {
                cells[fieldsAt.length] = values.rootPath(valueOf(event, "object"), valueOf(event, "root"));
            }
            table.add(start, end - start, thread, stack, cells);
        }

        private @Nullable Object valueOf(Object[] event, String fieldName) {
            return valueAt(event, fieldNames.indexOf(fieldName));
        }

        private static @Nullable Object valueAt(Object[] event, int at) {
            return at < 0 ? null : event[at];
        }
    }

    /**
     * Today's names for an event type and its fields, as Mission Control's parser gives them. Only JRockit's differ.
     *
     * @param fields today's name by the old one
     */
    private record TypeNames(String type, Map<String, String> fields) {
        private static final Pattern JROCKIT = Pattern.compile("http://www\\.oracle\\.com/jrockit/(?:jvm|jdk)/(.*)");

        static TypeNames of(String identifier) {
            Matcher path = JROCKIT.matcher(identifier);
            return switch (path.matches() ? path.group(1) : "") {
                case "java/monitor_enter" ->
                    new TypeNames("jdk.JavaMonitorEnter", Map.of("class", "monitorClass", "owner", "previousOwner"));
                case "java/monitor_wait" -> new TypeNames("jdk.JavaMonitorWait", Map.of("class", "monitorClass"));
                case "java/thread_park" -> new TypeNames("jdk.ThreadPark", Map.of("class", "parkedClass"));
                case "java/thread_sleep" -> new TypeNames("jdk.ThreadSleep", Map.of());
                case "java/socket_read" -> new TypeNames("jdk.SocketRead", Map.of("bytes", "bytesRead"));
                case "java/socket_write" -> new TypeNames("jdk.SocketWrite", Map.of("bytes", "bytesWritten"));
                case "java/file_read" -> new TypeNames("jdk.FileRead", Map.of("bytes", "bytesRead"));
                case "java/file_write" -> new TypeNames("jdk.FileWrite", Map.of("bytes", "bytesWritten"));
                case "os/cpu_load" ->
                    new TypeNames(
                            "jdk.CPULoad", Map.of("user", "jvmUser", "system", "jvmSystem", "total", "machineTotal"));
                case "os/environment" -> new TypeNames("jdk.InitialEnvironmentVariable", Map.of());
                case "vm/system_properties" -> new TypeNames("jdk.InitialSystemProperty", Map.of());
                case "vm/prof/execution_sample" ->
                    new TypeNames("jdk.ExecutionSample", Map.of("thread", "eventThread", "stacktrace", "stackTrace"));
                case "vm/gc/phases/stopped" -> new TypeNames("jdk.GCPhasePause", Map.of());
                case "vm/info" -> new TypeNames("jdk.JVMInformation", Map.of());
                default -> new TypeNames(identifier, Map.of());
            };
        }

        String field(String recordedName) {
            return fields.getOrDefault(recordedName, recordedName);
        }
    }
}
