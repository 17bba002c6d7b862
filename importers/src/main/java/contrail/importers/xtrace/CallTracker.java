package contrail.importers.xtrace;

import contrail.importers.meaning.BlockingMethods;
import contrail.importers.xtrace.CallLog.Attribute;
import contrail.importers.xtrace.CallLog.Detail;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Pairs method entries and exits by thread and method. Indentation and the kind of method are no guide. */
final class CallTracker {
    /** Bounds the search for an exit's entry, which keeps a log of unmatched lines linear. */
    private static final int MOST_MISSING_EXITS = 512;

    /** A thread's own times go back further than this only where two excerpts are joined. */
    private static final long CLOCK_CORRECTION_NANOS = 1_000_000_000;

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

    private record Signature(int name, int descriptor) {}

    private final Symbols symbols;
    private final CallLog log = new CallLog();
    private final Int2ObjectOpenHashMap<Stretch> current = new Int2ObjectOpenHashMap<>();
    private final List<Stretch> stretches = new ArrayList<>();
    private final Int2ObjectOpenHashMap<Signature> signaturesByMessage = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<Waits.Kind> waitingMethods = new Int2ObjectOpenHashMap<>();
    private final TableBuilder calls;
    private final Map<Waits.Kind, TableBuilder> waits = new EnumMap<>(Waits.Kind.class);

    /** The end of each thread's latest wait. */
    private final Int2LongOpenHashMap waitedUntil = new Int2LongOpenHashMap();

    CallTracker(Symbols symbols) {
        this.symbols = symbols;
        calls = new TableBuilder(Calls.TYPE, symbols);
    }

    void accept(Tracepoint point, int messageId) {
        Stretch stretch = stretch(point);
        switch (MethodLine.of(point.id)) {
            case ENTRY -> enter(point, stretch, methodOf(messageId));
            case EXIT -> exit(point, stretch, methodOf(messageId), 0);
            case EXIT_BY_EXCEPTION -> exit(point, stretch, methodOf(messageId), CallLog.THREW);
            case ARGUMENTS -> setDetail(stretch.lastEntry, Detail.ARGUMENTS, messageId);
            case RETURN_VALUE -> setDetail(stretch.lastExit, Detail.RESULT, withoutLabel(point));
            case EXCEPTION -> setDetail(stretch.lastExit, Detail.EXCEPTION, withoutLabel(point));
            case OTHER -> {}
        }
    }

    /** The call that the thread's last method line was about, or -1. */
    int lastCall(int thread) {
        Stretch stretch = current.get(thread);
        return stretch == null ? -1 : Math.max(stretch.lastEntry, stretch.lastExit);
    }

    void attachStack(int call, int stack) {
        log.set(call, Detail.STACK, stack);
    }

    /** Adds the calls, and the waits that calls to sleep, wait and park imply. */
    void finish(long logEndNanos, List<ThreadInfo> threads, Facts.Builder facts) {
        for (Stretch stretch : stretches) {
            close(stretch, 0, endOf(stretch, threads.get(stretch.thread), logEndNanos));
        }
        addUnentered();
        addOthers(threads.size());
        facts.add(Calls.of(calls.build()));
        waits.forEach((kind, table) -> facts.add(Waits.bare(kind, table.build(), true)));
    }

    /** Calls that are open in a thread's last stretch last as long as the thread may have lived. */
    private long endOf(Stretch stretch, ThreadInfo thread, long logEndNanos) {
        if (!stretch.equals(current.get(stretch.thread))) {
            return stretch.last;
        }
        TimeRange rest = new TimeRange(Math.min(stretch.first, logEndNanos), logEndNanos);
        return Math.max(stretch.last, thread.life(rest).endNanos());
    }

    /** An exit without an entry encloses all that its thread did before, so the last such exit is the outermost call. */
    private void addUnentered() {
        for (Stretch stretch : stretches) {
            int count = stretch.unentered.size();
            for (int depth = 0; depth < count; depth++) {
                addCall(stretch.unentered.getInt(count - 1 - depth), depth);
            }
        }
    }

    private void addOthers(int threadCount) {
        int[] enclosingCalls = new int[threadCount];
        int nextStretch = 0;
        for (int call = 0; call < log.size(); call++) {
            while (nextStretch < stretches.size() && stretches.get(nextStretch).firstCall <= call) {
                Stretch stretch = stretches.get(nextStretch++);
                enclosingCalls[stretch.thread] = stretch.unentered.size();
            }
            boolean isUnentered =
                    (log.get(call, Attribute.FLAGS) & (CallLog.NO_ENTRY | CallLog.ENCLOSED)) == CallLog.NO_ENTRY;
            if (isUnentered) {
                continue;
            }
            addCall(call, log.get(call, Attribute.DEPTH) + enclosingCalls[log.get(call, Attribute.THREAD)]);
            Waits.Kind kind = waitingMethods.get(log.get(call, Attribute.METHOD));
            if (kind != null) {
                addWait(call, kind);
            }
        }
    }

    private void setDetail(int call, Detail detail, int textId) {
        if (call >= 0) {
            log.set(call, detail, textId);
        }
    }

    private int withoutLabel(Tracepoint point) {
        return symbols.intern(point.message().replaceFirst("^(return value|exception): ", ""));
    }

    private Signature methodOf(int messageId) {
        return signaturesByMessage.computeIfAbsent(messageId, this::signature);
    }

    private Signature signature(int messageId) {
        String message = symbols.text(messageId, "");
        String text = message.substring(
                0, (int) message.chars().takeWhile(c -> c > ' ').count());
        int open = text.indexOf('(');
        String name = (open < 0 ? text : text.substring(0, open)).replace('/', '.');
        switch (BlockingMethods.stateIn(name)) {
            case SLEEPING -> waitingMethods.put(symbols.intern(name), Waits.Kind.SLEEP);
            case WAITING -> waitingMethods.put(symbols.intern(name), Waits.Kind.MONITOR_WAIT);
            case PARKED -> waitingMethods.put(symbols.intern(name), Waits.Kind.PARK);
            default -> {}
        }
        return new Signature(symbols.intern(name), open < 0 ? 0 : symbols.intern(text.substring(open)));
    }

    private Stretch stretch(Tracepoint point) {
        Stretch stretch = current.get(point.thread);
        if (stretch == null || point.nanos < stretch.last - CLOCK_CORRECTION_NANOS) {
            stretch = new Stretch(point.thread, point.nanos, log.size());
            current.put(point.thread, stretch);
            stretches.add(stretch);
        }
        stretch.last = Math.max(stretch.last, point.nanos);
        return stretch;
    }

    private int add(Tracepoint point, Stretch stretch, Signature method, long startNanos, int depth) {
        int call = log.add(startNanos);
        log.set(call, Attribute.THREAD, point.thread);
        log.set(call, Attribute.FILE, point.file);
        log.set(call, Attribute.LINE, point.line);
        log.set(call, Attribute.METHOD, method.name);
        log.set(call, Attribute.DESCRIPTOR, method.descriptor);
        // Each exit without an entry that is still to come puts this call one level deeper.
        log.set(call, Attribute.DEPTH, depth - stretch.unentered.size());
        return call;
    }

    private void enter(Tracepoint point, Stretch stretch, Signature method) {
        stretch.lastEntry = add(point, stretch, method, stretch.last, stretch.open.size());
        stretch.open.push(stretch.lastEntry);
        stretch.lastExit = -1;
    }

    /** Returns the depth of the innermost open call of the method, or -1. */
    private int depthOfOpen(Stretch stretch, Signature method) {
        int top = stretch.open.size() - 1;
        for (int depth = top; depth >= Math.max(0, top - MOST_MISSING_EXITS); depth--) {
            int call = stretch.open.getInt(depth);
            if (log.get(call, Attribute.METHOD) == method.name
                    && log.get(call, Attribute.DESCRIPTOR) == method.descriptor) {
                return depth;
            }
        }
        return -1;
    }

    private void exit(Tracepoint point, Stretch stretch, Signature method, int flags) {
        int depth = depthOfOpen(stretch, method);
        int call;
        if (depth >= 0) {
            close(stretch, depth + 1, stretch.last);
            call = stretch.open.popInt();
            log.set(call, Attribute.FLAGS, flags);
        } else if (stretch.open.isEmpty() && stretch.unentered.size() < MOST_MISSING_EXITS) {
            call = add(point, stretch, method, stretch.first, 0);
            log.set(call, Attribute.FLAGS, flags | CallLog.NO_ENTRY);
            stretch.unentered.push(call);
        } else {
            // Its entry was lost inside a call that is still open. It began after that call, and after the last exit.
            long callerStart = stretch.open.isEmpty() ? stretch.first : log.start(stretch.open.topInt());
            call = add(point, stretch, method, Math.max(stretch.lastEnd, callerStart), stretch.open.size());
            log.set(call, Attribute.FLAGS, flags | CallLog.NO_ENTRY | CallLog.ENCLOSED);
        }
        end(stretch, call, stretch.last);
        stretch.lastExit = call;
        stretch.lastEntry = -1;
    }

    private void close(Stretch stretch, int keep, long nanos) {
        while (stretch.open.size() > keep) {
            int call = stretch.open.popInt();
            log.set(call, Attribute.FLAGS, CallLog.NO_EXIT);
            end(stretch, call, nanos);
        }
    }

    private void end(Stretch stretch, int call, long nanos) {
        log.setTimes(call, log.start(call), nanos);
        stretch.lastEnd = nanos;
        if (!stretch.open.isEmpty()) {
            log.addInnerNanos(stretch.open.topInt(), log.duration(call));
        }
    }

    private void addCall(int call, int depth) {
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
    private void addWait(int call, Waits.Kind kind) {
        int thread = log.get(call, Attribute.THREAD);
        if (log.start(call) >= waitedUntil.getOrDefault(thread, Long.MIN_VALUE)) {
            waits.computeIfAbsent(kind, this::newWaitTable)
                    .add(log.start(call), log.duration(call), thread, log.get(call, Detail.STACK))
                    .set(Field.FILE, log.get(call, Attribute.FILE))
                    .set(Field.LINE, log.get(call, Attribute.LINE));
            waitedUntil.put(thread, log.start(call) + log.duration(call));
        }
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

    /** An unbroken run of one thread's lines. */
    private static final class Stretch {
        private final int thread;
        private final long first;
        private final int firstCall;
        private final IntArrayList open = new IntArrayList();
        /** The calls whose exit came while no call was open, innermost first. */
        private final IntArrayList unentered = new IntArrayList();

        private long last;
        private long lastEnd;
        private int lastEntry = -1;
        private int lastExit = -1;

        Stretch(int thread, long first, int firstCall) {
            this.thread = thread;
            this.first = first;
            this.firstCall = firstCall;
            last = first;
            lastEnd = first;
        }
    }
}
