package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Cancellation;
import contrail.model.table.Field;
import contrail.model.table.TableBuilder;
import java.io.IOException;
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

    private static final Pattern JROCKIT = Pattern.compile("http://www\\.oracle\\.com/jrockit/(?:jvm|jdk)/(.*)");

    /** By path: today's name, then pairs of an old and a new field name. */
    private static final Map<String, List<String>> JROCKIT_TYPES = Map.ofEntries(
            Map.entry(
                    "java/monitor_enter",
                    List.of("jdk.JavaMonitorEnter", "class", "monitorClass", "owner", "previousOwner")),
            Map.entry("java/monitor_wait", List.of("jdk.JavaMonitorWait", "class", "monitorClass")),
            Map.entry("java/thread_park", List.of("jdk.ThreadPark", "class", "parkedClass")),
            Map.entry("java/thread_sleep", List.of("jdk.ThreadSleep")),
            Map.entry("java/socket_read", List.of("jdk.SocketRead", "bytes", "bytesRead")),
            Map.entry("java/socket_write", List.of("jdk.SocketWrite", "bytes", "bytesWritten")),
            Map.entry("java/file_read", List.of("jdk.FileRead", "bytes", "bytesRead")),
            Map.entry("java/file_write", List.of("jdk.FileWrite", "bytes", "bytesWritten")),
            Map.entry(
                    "os/cpu_load",
                    List.of("jdk.CPULoad", "user", "jvmUser", "system", "jvmSystem", "total", "machineTotal")),
            Map.entry("os/environment", List.of("jdk.InitialEnvironmentVariable")),
            Map.entry("vm/system_properties", List.of("jdk.InitialSystemProperty")),
            Map.entry(
                    "vm/prof/execution_sample",
                    List.of("jdk.ExecutionSample", "thread", "eventThread", "stacktrace", "stackTrace")),
            Map.entry("vm/gc/phases/stopped", List.of("jdk.GCPhasePause")),
            Map.entry("vm/info", List.of("jdk.JVMInformation")));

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
            // Format 0.9 needs JMC's renaming. In later formats that would only add fields and events that were not
            // recorded.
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
        Matcher path = JROCKIT.matcher(identifier);
        List<String> renamed = JROCKIT_TYPES.getOrDefault(path.matches() ? path.group(1) : "", List.of(identifier));
        List<String> names = declared.stream()
                .map(ValueField::getIdentifier)
                .map(name -> renamed.indexOf(name) % 2 == 1 ? renamed.get(renamed.indexOf(name) + 1) : name)
                .toList();
        int start = names.indexOf("startTime");
        int end = names.indexOf("(endTime)");
        int duration = names.indexOf("duration");
        int thread = names.indexOf(names.contains("sampledThread") ? "sampledThread" : "eventThread");
        int stack = names.indexOf("stackTrace");
        int[] kept = IntStream.range(0, names.size())
                .filter(i -> IntStream.of(start, end, duration, thread, stack).noneMatch(common -> common == i))
                .toArray();
        List<Field> fields = Arrays.stream(kept)
                .mapToObj(i -> new Field(
                        names.get(i),
                        requireNonNullElse(declared.get(i).getName(), names.get(i)),
                        JmcValues.typeOf(names.get(i), declared.get(i).getContentType())))
                .toList();
        TableBuilder table = data.newTable(
                renamed.getFirst(), label, category == null ? List.of() : Arrays.asList(category), fields);
        return event -> {
            if (caller.isInterrupted()) {
                throw new CancellationException();
            }
            long from = values.cell(Field.Type.TIME, event[start < 0 ? end : start]);
            long to = end >= 0
                    ? values.cell(Field.Type.TIME, event[end])
                    : from + (duration < 0 ? 0 : Math.max(0, values.cell(Field.Type.DURATION, event[duration])));
            if (!data.isPlausible(from, to)) {
                data.countBadEvents(1);
                return;
            }
            table.add(
                    from,
                    to - from,
                    thread < 0 ? 0 : (int) values.cell(Field.Type.THREAD, event[thread]),
                    stack < 0 ? 0 : (int) values.cell(Field.Type.STACK, event[stack]));
            for (int i = 0; i < kept.length; i++) {
                table.set(i, values.cell(fields.get(i).type(), event[kept[i]]));
            }
            if (identifier.equals("jdk.ModuleExport")) {
                values.export(event[names.indexOf("exportedPackage")], event[names.indexOf("targetModule")]);
            } else if (identifier.equals("jdk.ModuleRequire")) {
                data.modules()
                        .read(
                                values.module(event[names.indexOf("source")]),
                                values.module(event[names.indexOf("requiredModule")]));
            }
        };
    }

    @Override
    public void flush() {}
}
