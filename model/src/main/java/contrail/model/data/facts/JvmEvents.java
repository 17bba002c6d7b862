package contrail.model.data.facts;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.List;

/**
 * Readings and events of the JVM's own work. The fields have the flight recorder's names, so that its tables serve as they
 * are. A table may lack any of its kind's fields.
 */
public record JvmEvents(Kind kind, EventTable table) implements Fact.InTable {

    public static final Field LIVE_THREADS = whole("activeCount");
    public static final Field DAEMON_THREADS = whole("daemonCount");
    public static final Field STARTED_THREAD = new Field("thread", "Thread", Field.Type.THREAD);
    public static final Field PARENT_THREAD = new Field("parentThread", "Parent", Field.Type.THREAD);
    public static final Field LOADED_CLASSES = whole("loadedClassCount");
    public static final Field UNLOADED_CLASSES = whole("unloadedClassCount");
    public static final Field LOADER = text("classLoader");
    public static final Field LOADER_ID = whole("classLoaderData");
    public static final Field CLASSES = whole("classCount");
    public static final Field HIDDEN_CLASSES = whole("hiddenClassCount");
    /** What hidden classes were called before JDK 15. */
    public static final Field ANONYMOUS_CLASSES = whole("anonymousClassCount");

    public static final Field PERIODS = whole("cpuElapsedSlices");
    public static final Field THROTTLED_PERIODS = whole("cpuThrottledSlices");
    public static final Field THROTTLED_NANOS = whole("cpuThrottledTime");
    public static final Field COMPILED_METHODS = whole("compileCount");
    public static final Field COMPILE_NANOS = whole("totalTimeSpent");
    public static final Field CODE_HEAP = text("codeBlobType");
    public static final Field CODE_START = whole("startAddress");
    public static final Field CODE_END = whole("reservedTopAddress");
    public static final Field CODE_FREE = whole("unallocatedCapacity");
    public static final Field TIMES_FULL = whole("fullCount");
    public static final Field METHOD = text("method");
    public static final Field TIER = whole("compileLevel");
    public static final Field CODE_SIZE = whole("codeSize");
    public static final Field SUCCEEDED = whole("succeded");
    public static final Field LINE = whole("lineNumber");
    public static final Field REASON = text("reason");
    public static final Field ACTION = text("action");
    public static final Field OPERATION = text("operation");
    public static final Field AT_SAFEPOINT = whole("safepoint");
    public static final Field SAFEPOINT_ID = whole("safepointId");
    public static final Field CALLER = new Field("caller", "Caller", Field.Type.THREAD);
    public static final Field METADATA_TYPE = text("metadataType");
    public static final Field METASPACE_COMMITTED = whole("metaspace.committed");

    /** Counts of periods, classes and compilations are totals since the start. */
    public enum Kind {
        THREAD_COUNTS(LIVE_THREADS, DAEMON_THREADS),
        THREAD_STARTS(STARTED_THREAD, PARENT_THREAD),
        CLASS_COUNTS(LOADED_CLASSES, UNLOADED_CLASSES),
        /** A row for each loader, from time to time. */
        LOADERS(LOADER, LOADER_ID, CLASSES, HIDDEN_CLASSES, ANONYMOUS_CLASSES),
        THROTTLING(PERIODS, THROTTLED_PERIODS, THROTTLED_NANOS),
        COMPILER_COUNTS(COMPILED_METHODS, COMPILE_NANOS),
        COMPILATIONS(METHOD, TIER, CODE_SIZE, SUCCEEDED),
        DEOPTIMISATIONS(METHOD, LINE, REASON, ACTION),
        /** A row for each part of the code cache, from time to time. */
        CODE_HEAPS(CODE_HEAP, CODE_START, CODE_END, CODE_FREE, TIMES_FULL),
        CODE_CACHE_FULL(CODE_HEAP),
        COMPILER_RESTARTS(),
        OPERATIONS(OPERATION, AT_SAFEPOINT, SAFEPOINT_ID, CALLER),
        /** Each lasts from the request for a safepoint until every thread has stopped. */
        SAFEPOINT_WAITS(SAFEPOINT_ID),
        /** Each lasts from a sampler's request until its thread stopped, and has the stack at which it did. */
        SAFEPOINT_LATENCIES(),
        METASPACE_SIZES(METASPACE_COMMITTED),
        /** Each is an {@code OutOfMemoryError}. */
        METASPACE_FAILURES(LOADER, METADATA_TYPE);

        @SuppressWarnings("ImmutableEnumChecker") // It copies its lists.
        private final EventType type;

        Kind(Field... fields) {
            type = new EventType(name(), name(), List.of(), List.of(fields));
        }

        /** For an importer that has no such table at hand. */
        public EventType type() {
            return type;
        }
    }

    /** Empty if there are no such events. */
    public static EventTable of(Facts facts, Kind kind) {
        return facts.all(JvmEvents.class).stream()
                .filter(fact -> fact.kind == kind)
                .map(JvmEvents::table)
                .findFirst()
                .orElseGet(() -> EventTable.empty(kind.type));
    }

    /** The events in the scope's time. They are the whole JVM's, so its choice of threads does not apply. */
    public static List<EventRef> in(Scope scope, Kind kind) {
        return scope.with(ThreadFilter.ALL).events(of(scope.facts(), kind));
    }

    /** A count or a size, which is 0 where it is not recorded. */
    public static long amount(EventRef event, Field field) {
        Long value = event.number(field);
        return value == null ? 0 : Math.max(0, value);
    }

    @Override
    public JvmEvents moved(long shiftNanos, int[] threadMap) {
        return new JvmEvents(kind, table.moved(shiftNanos, threadMap));
    }

    private static Field whole(String name) {
        return new Field(name, name, Field.Type.INTEGER);
    }

    private static Field text(String name) {
        return new Field(name, name, Field.Type.TEXT);
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return base.all(JvmEvents.class).stream().anyMatch(other -> other.kind == kind);
    }
}
