package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.files.Faults;
import contrail.importers.jfr.run.RecorderSettings;
import contrail.importers.meaning.ModuleEdges;
import contrail.model.ThreadInfo;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one chunk holds, whichever parser reads it. Thread ids are the chunk's own until its run is merged. */
final class ChunkData {
    private static final long TEN_YEARS_NANOS = TimeUnit.DAYS.toNanos(3650);

    private final Chunk chunk;
    private final TickClock clock;
    private final Symbols symbols;
    private final List<ThreadInfo> threads = new ArrayList<>(List.of(ThreadInfo.NONE));
    private final List<TableBuilder> builders = new ArrayList<>();
    private final Map<String, List<EventTable>> tables = new LinkedHashMap<>();
    private final Object2IntOpenHashMap<String> textIds = new Object2IntOpenHashMap<>();
    private final Long2IntOpenHashMap frameIds = new Long2IntOpenHashMap();
    private final ModuleEdges modules = new ModuleEdges();

    private final RecorderSettings settings = new RecorderSettings();
    private final Faults.Count faults = new Faults.Count();
    private long badEvents;

    ChunkData(Chunk chunk, Symbols symbols) {
        this.chunk = chunk;
        this.symbols = symbols;
        clock = chunk.header().clock();
    }

    TickClock clock() {
        return clock;
    }

    Chunk chunk() {
        return chunk;
    }

    Symbols symbols() {
        return symbols;
    }

    List<ThreadInfo> threads() {
        return threads;
    }

    ModuleEdges modules() {
        return modules;
    }

    RecorderSettings settings() {
        return settings;
    }

    /** By type name, in sorted batches. */
    Map<String, List<EventTable>> tables() {
        return tables;
    }

    List<EventTable> allTables() {
        return tables.values().stream().flatMap(List::stream).toList();
    }

    /** Passes over an empty table. */
    void addTable(EventTable table) {
        if (table.size() > 0) {
            tables.computeIfAbsent(table.type().name(), _ -> new ArrayList<>()).add(table);
        }
    }

    Optional<EventRef> first(String type) {
        return tables.getOrDefault(type, List.of()).stream().findFirst().map(table -> new EventRef(table, 0));
    }

    long badEvents() {
        return badEvents;
    }

    void countBadEvents(long count) {
        badEvents += count;
    }

    Faults.Count faults() {
        return faults;
    }

    /** Counts an event that could not be converted, either as damage or as a fault of Contrail's. */
    void countFailedEvent(RuntimeException failure) {
        if (isDamage(failure)) {
            badEvents++;
        } else {
            faults.add(failure);
        }
    }

    /**
     * Says whether damage explains a failure while a parser's values were converted. From damaged metadata or pools the
     * parsers hand on nulls, values of the wrong class and times that overflow, which then fail in Contrail's code.
     */
    static boolean isDamage(RuntimeException failure) {
        return failure instanceof NullPointerException
                || failure instanceof ClassCastException
                || failure instanceof ArithmeticException
                || !Faults.isOurs(failure);
    }

    /** Events on the collector's clock are judged only once its rate is known. */
    boolean accepts(String type, long startNanos, long endNanos) {
        return isPlausible(startNanos, endNanos)
                || (CollectorClock.isUsedFor(chunk, type) && startNanos >= 0 && endNanos >= startNanos);
    }

    /** False for times that only damage can explain, which would also overflow sums. */
    boolean isPlausible(long startNanos, long endNanos) {
        long anchor = chunk.legacy() ? Math.clamp(endNanos, TEN_YEARS_NANOS, 10 * TEN_YEARS_NANOS) : clock.startNanos();
        return Math.min(startNanos, endNanos) > anchor - TEN_YEARS_NANOS
                && Math.max(startNanos, endNanos) < anchor + TEN_YEARS_NANOS;
    }

    static EventType typeOf(String name, @Nullable String label, List<String> category, List<Field> fields) {
        EventType.Privacy privacy = switch (name) {
            case "jdk.InitialEnvironmentVariable" -> EventType.Privacy.ENVIRONMENT;
            case "jdk.InitialSystemProperty", "jdk.InitialSecurityProperty", "jdk.SecurityPropertyModification" ->
                EventType.Privacy.KEY_AND_VALUE;
            default -> EventType.Privacy.ORDINARY;
        };
        return new EventType(name, requireNonNullElse(label, name), category, fields, privacy);
    }

    TableBuilder newTable(EventType type) {
        builders.add(new TableBuilder(type, symbols));
        return builders.getLast();
    }

    int text(@Nullable String text) {
        int id = text == null ? 0 : textIds.getInt(text);
        if (id == 0 && text != null && !text.equals("(nullString)")) {
            id = symbols.intern(text);
            textIds.put(text, id);
        }
        return id;
    }

    /** The name is empty if the thread has none. */
    int thread(@Nullable String name, long javaId, long osId, boolean virtual) {
        // These are OpenJ9's placeholders for no thread.
        if (javaId == Long.MAX_VALUE || (javaId <= 0 && "unknown thread".equals(name))) {
            return 0;
        }
        threads.add(new ThreadInfo(
                name == null || name.equals("(nullString)") ? "" : name,
                Math.max(0, javaId),
                Math.max(0, osId),
                virtual,
                Column.ABSENT,
                Column.ABSENT));
        return threads.size() - 1;
    }

    int method(@Nullable String className, @Nullable String name, @Nullable String descriptor) {
        return symbols.intern(
                name == null || name.equals("(nativeMethod)")
                        ? new Method("", "[unknown method]", "")
                        : new Method(requireNonNullElse(className, ""), name, requireNonNullElse(descriptor, "")));
    }

    int frame(int method, int line) {
        long key = ((long) method << Integer.SIZE) | Math.max(0, line);
        int id = frameIds.get(key);
        if (id == 0) {
            id = symbols.internFrame(method, line);
            frameIds.put(key, id);
        }
        return id;
    }

    /** The function gives the id of a frame by its depth, counted from the innermost. */
    int stack(int depth, boolean truncated, IntUnaryOperator frameAt) {
        int[] frames = new int[depth + 1];
        int count = 0;
        if (truncated && depth > 0) {
            frames[count++] = frame(symbols.intern(Method.TRUNCATED), 0);
        }
        for (int i = depth - 1; i >= 0; i--) {
            frames[count++] = frameAt.applyAsInt(i);
        }
        return symbols.internStack(frames, count);
    }

    /** Packs the tables and frees the working space. The names of the types are by the chunk's own ids. */
    void finish(Map<Long, String> typeNames) {
        builders.forEach(builder -> builder.batches().forEach(this::addTable));
        tables.getOrDefault("jdk.ActiveSetting", List.of()).forEach(table -> settings.read(table, typeNames));
        builders.clear();

        textIds.clear();
        textIds.trim();
        frameIds.clear();
        frameIds.trim();
    }
}
