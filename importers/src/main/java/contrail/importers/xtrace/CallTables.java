package contrail.importers.xtrace;

import contrail.importers.xtrace.CallLog.Attribute;
import contrail.importers.xtrace.CallLog.Detail;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes finished calls into their table, and derives waits from the calls to sleep, wait and park. */
final class CallTables {
    // The positions of the fields are looked up once, because a log may have tens of millions of calls.
    private static final int METHOD = indexOf(Calls.METHOD);
    private static final int DESCRIPTOR = indexOf(Calls.DESCRIPTOR);
    private static final int DEPTH = indexOf(Calls.DEPTH);
    private static final int SELF = indexOf(Calls.SELF);
    private static final int ARGUMENTS = indexOf(Calls.ARGUMENTS);
    private static final int RESULT = indexOf(Calls.RESULT);
    private static final int EXCEPTION = indexOf(Calls.EXCEPTION);
    private static final int THREW = indexOf(Calls.THREW);
    private static final int NO_ENTRY = indexOf(Calls.NO_ENTRY);
    private static final int NO_EXIT = indexOf(Calls.NO_EXIT);
    private static final int FILE = indexOf(Field.FILE);
    private static final int LINE = indexOf(Field.LINE);

    private final CallLog log;
    private final Symbols symbols;
    private final TableBuilder calls;
    private final Map<Waits.Kind, TableBuilder> waits = new EnumMap<>(Waits.Kind.class);
    /** The end of each thread's latest wait. */
    private final long[] waitedUntil;

    CallTables(CallLog log, Symbols symbols, int threadCount) {
        this.log = log;
        this.symbols = symbols;
        calls = new TableBuilder(Calls.TYPE, symbols);
        waitedUntil = new long[threadCount];
        Arrays.fill(waitedUntil, Long.MIN_VALUE);
    }

    void addCall(int call, int depth) {
        int flags = log.get(call, Attribute.FLAGS);
        calls.add(log.start(call), log.duration(call), log.get(call, Attribute.THREAD), log.get(call, Detail.STACK))
                .set(METHOD, log.get(call, Attribute.METHOD))
                .set(DESCRIPTOR, log.get(call, Attribute.DESCRIPTOR))
                .set(DEPTH, depth)
                .set(SELF, Math.max(0, log.duration(call) - log.innerNanos(call)))
                .set(ARGUMENTS, log.get(call, Detail.ARGUMENTS))
                .set(RESULT, log.get(call, Detail.RESULT))
                .set(EXCEPTION, log.get(call, Detail.EXCEPTION))
                .set(THREW, oneIfSet(flags, CallLog.THREW))
                .set(NO_ENTRY, oneIfSet(flags, CallLog.NO_ENTRY))
                .set(NO_EXIT, oneIfSet(flags, CallLog.NO_EXIT))
                .set(FILE, log.get(call, Attribute.FILE))
                .set(LINE, log.get(call, Attribute.LINE));
    }

    /** Adds a call as a wait, unless it lies inside the thread's wait before, as when one overload calls another. */
    void addWait(int call, Waits.Kind kind) {
        int thread = log.get(call, Attribute.THREAD);
        if (log.start(call) >= waitedUntil[thread]) {
            waits.computeIfAbsent(kind, this::newWaitTable)
                    .add(log.start(call), log.duration(call), thread, log.get(call, Detail.STACK))
                    .set(Field.FILE, log.get(call, Attribute.FILE))
                    .set(Field.LINE, log.get(call, Attribute.LINE));
            waitedUntil[thread] = log.start(call) + log.duration(call);
        }
    }

    void addTo(Facts.Builder facts) {
        facts.add(Calls.of(calls.build()));
        waits.forEach((kind, table) -> facts.add(Waits.bare(kind, table.build(), true)));
    }

    private TableBuilder newWaitTable(Waits.Kind kind) {
        String label = "Traced " + kind.state().label().toLowerCase(Locale.ROOT);
        return new TableBuilder(new EventType("wait", label, List.of(), List.of(Field.FILE, Field.LINE)), symbols);
    }

    private static int oneIfSet(int flags, int flag) {
        return (flags & flag) == 0 ? 0 : 1;
    }

    private static int indexOf(Field field) {
        return Calls.TYPE.indexOf(field.name());
    }
}
