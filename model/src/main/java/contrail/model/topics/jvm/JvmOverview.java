package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Key;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmDetails.Detail;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Field;
import contrail.model.schema.Attribute;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import contrail.model.topics.readings.JvmSeries;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JVM in one table: what it is, its limits, and what it did in a scope. */
public final class JvmOverview {
    /** A line of the table. The value is null if it is not recorded, and 0 for a limit that is not set. */
    public record Line(
            String key,
            String label,
            ValueType type,
            boolean isLimit,
            @Nullable Object value) {}

    private final Scope scope;
    private final List<Line> lines = new ArrayList<>();

    private JvmOverview(Scope scope) {
        this.scope = scope;
    }

    public static Listing<Line> of(Scope scope, TextOptions options) {
        JvmOverview overview = new JvmOverview(scope);
        overview.addSetup();
        overview.addWork();
        return Listing.of("jvm", "Summary", overview.lines, line -> Key.named(line.key))
                .withData("name", ValueType.TEXT, Line::key)
                .withData(
                        "value",
                        ValueType.TEXT,
                        line -> new Attribute<>("", "", line.type, Line::value).data(line, options))
                .withDisplay("What", ValueType.TEXT, Line::label)
                .withDisplay("Value", ValueType.TEXT, line -> shown(line, options));
    }

    /** The lines as people read them, by their labels. */
    public static Map<String, String> shown(List<Line> lines, TextOptions options) {
        Map<String, String> pairs = new LinkedHashMap<>();
        lines.forEach(line -> pairs.put(line.label, shown(line, options)));
        return pairs;
    }

    private static String shown(Line line, TextOptions options) {
        return switch (line.value) {
            case null -> "not recorded";
            case Number limit when line.isLimit && limit.doubleValue() == 0 -> "none";
            case Long nanos when line.type == ValueType.TIME -> options.dateTime(nanos);
            default -> new Attribute<>("", "", line.type, Line::value).format(line, options);
        };
    }

    private void addSetup() {
        JvmStart start = JvmStart.of(scope.facts());
        add("vm", "VM", ValueType.TEXT, scope.recording().origin().vm());
        detail("javaVersion", "Java version", ValueType.TEXT, Detail.JAVA_VERSION);
        detail("collector", "Collector", ValueType.TEXT, Detail.COLLECTOR);
        detail("maxHeapBytes", "Heap limit", ValueType.BYTES, Detail.MAX_HEAP);
        detail("initialHeapBytes", "Initial heap", ValueType.BYTES, Detail.INITIAL_HEAP);
        detail("maxMetaspaceBytes", "Metaspace limit", ValueType.BYTES, Detail.MAX_METASPACE);
        detail("maxCodeCacheBytes", "Code cache limit", ValueType.BYTES, Detail.MAX_CODE_CACHE);
        detail("container", "Container", ValueType.TEXT, Detail.CONTAINER);
        detail("containerCores", "Container's CPU limit, in cores", ValueType.DECIMAL, Detail.CONTAINER_CORES);
        detail("containerMemoryBytes", "Container's memory limit", ValueType.BYTES, Detail.CONTAINER_MEMORY);
        detail("processors", "Hardware threads", ValueType.COUNT, Detail.PROCESSORS);
        detail("physicalMemoryBytes", "Physical memory", ValueType.BYTES, Detail.PHYSICAL_MEMORY);
        detail("operatingSystem", "Operating system", ValueType.TEXT, Detail.OPERATING_SYSTEM);
        detail("pid", "Process id", ValueType.ID, Detail.PROCESS_ID);
        if (start.isKnown()) {
            add("start", "Started", ValueType.TIME, start.nanos());
        } else {
            detail("start", "Started", ValueType.TIME, Detail.START);
        }
        detail("recordings", "Recordings that were running", ValueType.TEXT, Detail.RECORDINGS);
    }

    private void addWork() {
        JvmSeries series = JvmSeries.of(scope.recording());
        add("threads", "Threads at the end", ValueType.COUNT, last(series.threads()));
        add("classes", "Classes at the end", ValueType.COUNT, last(series.classes()));
        add(
                "unloadedClasses",
                "Classes unloaded",
                ValueType.COUNT,
                rise(JvmEvents.Kind.CLASS_COUNTS, JvmEvents.UNLOADED_CLASSES));
        add(
                "compilations",
                "Compilations",
                ValueType.COUNT,
                rise(JvmEvents.Kind.COMPILER_COUNTS, JvmEvents.COMPILED_METHODS));
        add(
                "compileNanos",
                "Time spent compiling",
                ValueType.DURATION,
                rise(JvmEvents.Kind.COMPILER_COUNTS, JvmEvents.COMPILE_NANOS));
        add(
                "throttledNanos",
                "Time throttled",
                ValueType.DURATION,
                rise(JvmEvents.Kind.THROTTLING, JvmEvents.THROTTLED_NANOS));
    }

    private @Nullable Long last(TimeSeries series) {
        int index = series.firstAt(scope.range().endNanos() + 1) - 1;
        return index < 0 || Double.isNaN(series.value(index)) ? null : Math.round(series.value(index));
    }

    /** How much a total rose from the scope's first reading to its last. */
    private @Nullable Long rise(JvmEvents.Kind kind, Field field) {
        List<EventRef> readings = JvmEvents.in(scope, kind);
        if (readings.size() < 2 || readings.getFirst().number(field) == null) {
            return null;
        }
        return JvmEvents.amount(readings.getLast(), field) - JvmEvents.amount(readings.getFirst(), field);
    }

    private void detail(String key, String label, ValueType type, Detail detail) {
        lines.add(new Line(
                key, label, type, true, JvmDetails.of(scope.facts()).values().get(detail)));
    }

    private void add(String key, String label, ValueType type, @Nullable Object value) {
        lines.add(new Line(key, label, type, false, value));
    }
}
