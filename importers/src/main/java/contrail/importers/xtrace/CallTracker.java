package contrail.importers.xtrace;

import contrail.importers.meaning.BlockingMethods;
import contrail.importers.xtrace.CallLog.Detail;
import contrail.importers.xtrace.CallLog.ValueType;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.facts.Calls;
import contrail.model.facts.Facts;
import contrail.model.facts.Waits;
import contrail.model.table.EventType;
import contrail.model.table.Field;
import contrail.model.table.Symbols;
import contrail.model.table.TableBuilder;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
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

    private record Signature(int name, int descriptor) {}

    private final Symbols symbols;
    private final CallLog log = new CallLog();
    private final Int2ObjectOpenHashMap<Stretch> current = new Int2ObjectOpenHashMap<>();
    private final List<Stretch> stretches = new ArrayList<>();
    private final Int2ObjectOpenHashMap<Signature> signaturesByMessage = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<Waits.Kind> waitingMethods = new Int2ObjectOpenHashMap<>();

    CallTracker(Symbols symbols) {
        this.symbols = symbols;
    }

    /** Whether the id is an entry or exit, whose message begins with the method. */
    static boolean isCall(int id) {
        return id <= 17 || (id >= 22 && id <= 27);
    }

    void accept(Point point, int messageId) {
        Stretch stretch = stretch(point);
        int id = point.id();
        if (isCall(id)) {
            Signature method = signaturesByMessage.computeIfAbsent(messageId, this::signature);
            if (id <= 5) {
                stretch.lastEntry = add(point, stretch, method, stretch.last, stretch.open.size());
                stretch.open.push(stretch.lastEntry);
                stretch.lastExit = -1;
            } else {
                exit(point, stretch, method, id >= 12 ? CallLog.THREW : 0);
            }
        } else if ((id == 18 || id == 19 || id == 30) && stretch.lastEntry >= 0) {
            log.set(stretch.lastEntry, Detail.ARGUMENTS, messageId);
        } else if ((id == 28 || id == 29) && stretch.lastExit >= 0) {
            log.set(
                    stretch.lastExit,
                    id == 28 ? Detail.RESULT : Detail.EXCEPTION,
                    point.intern(point.message().replaceFirst("^(return value|exception): ", "")));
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
            close(
                    stretch,
                    0,
                    stretch.equals(current.get(stretch.thread))
                            ? Math.max(
                                    stretch.last,
                                    threads.get(stretch.thread)
                                            .life(new TimeRange(Math.min(stretch.first, logEndNanos), logEndNanos))
                                            .endNanos())
                            : stretch.last);
        }
        TableBuilder calls = new TableBuilder(Calls.TYPE, symbols);
        Map<Waits.Kind, TableBuilder> waits = new EnumMap<>(Waits.Kind.class);
        // An exit without an entry encloses all that its thread did before, and callers come first.
        for (Stretch stretch : stretches) {
            for (int i = stretch.unentered.size() - 1; i >= 0; i--) {
                addRow(calls, stretch.unentered.getInt(i), stretch.unentered.size() - 1 - i);
            }
        }
        int[] stretchOfThread = new int[threads.size()];
        long[] waitedUntil = new long[threads.size()];
        Arrays.fill(waitedUntil, Long.MIN_VALUE);
        for (int call = 0, next = 0; call < log.size(); call++) {
            for (; next < stretches.size() && stretches.get(next).firstCall <= call; next++) {
                stretchOfThread[stretches.get(next).thread] = next;
            }
            int thread = log.get(call, ValueType.THREAD);
            if ((log.get(call, ValueType.FLAGS) & (CallLog.NO_ENTRY | CallLog.ENCLOSED)) != CallLog.NO_ENTRY) {
                addRow(
                        calls,
                        call,
                        log.get(call, ValueType.DEPTH)
                                + stretches
                                        .get(stretchOfThread[thread])
                                        .unentered
                                        .size());
                Waits.Kind kind = waitingMethods.get(log.get(call, ValueType.METHOD));
                if (kind != null && log.start(call) >= waitedUntil[thread]) {
                    waits.computeIfAbsent(
                                    kind,
                                    _ -> new TableBuilder(
                                            new EventType(
                                                    "wait",
                                                    "Traced "
                                                            + kind.state()
                                                                    .label()
                                                                    .toLowerCase(Locale.ROOT),
                                                    List.of(),
                                                    List.of(Field.FILE, Field.LINE)),
                                            symbols))
                            .add(log.start(call), log.duration(call), thread, log.get(call, Detail.STACK))
                            .set(0, log.get(call, ValueType.FILE))
                            .set(1, log.get(call, ValueType.LINE));
                    waitedUntil[thread] = log.start(call) + log.duration(call);
                }
            }
        }
        facts.add(Calls.of(calls.build()));
        waits.forEach((kind, table) -> facts.add(Waits.bare(kind, table.build(), true)));
    }

    /** Sets the fields by position, in the order of {@link Calls#TYPE}. */
    private void addRow(TableBuilder calls, int call, int depth) {
        int flags = log.get(call, ValueType.FLAGS);
        calls.add(log.start(call), log.duration(call), log.get(call, ValueType.THREAD), log.get(call, Detail.STACK))
                .set(0, log.get(call, ValueType.METHOD))
                .set(1, log.get(call, ValueType.DESCRIPTOR))
                .set(2, depth)
                .set(3, Math.max(0, log.duration(call) - log.innerNanos(call)))
                .set(4, log.get(call, Detail.ARGUMENTS))
                .set(5, log.get(call, Detail.RESULT))
                .set(6, log.get(call, Detail.EXCEPTION))
                .set(7, flags & CallLog.THREW)
                .set(8, (flags & CallLog.NO_ENTRY) >> 1)
                .set(9, (flags & CallLog.NO_EXIT) >> 2)
                .set(10, log.get(call, ValueType.FILE))
                .set(11, log.get(call, ValueType.LINE));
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

    private Stretch stretch(Point point) {
        Stretch stretch = current.get(point.thread());
        if (stretch == null || point.nanos() < stretch.last - CLOCK_CORRECTION_NANOS) {
            stretch = new Stretch(point.thread(), point.nanos(), log.size());
            current.put(point.thread(), stretch);
            stretches.add(stretch);
        }
        stretch.last = Math.max(stretch.last, point.nanos());
        return stretch;
    }

    private int add(Point point, Stretch stretch, Signature method, long startNanos, int depth) {
        int call = log.add(startNanos);
        log.set(call, ValueType.THREAD, point.thread());
        log.set(call, ValueType.FILE, point.file());
        log.set(call, ValueType.LINE, point.line());
        log.set(call, ValueType.METHOD, method.name);
        log.set(call, ValueType.DESCRIPTOR, method.descriptor);
        // Each exit without an entry that is still to come puts this call one level deeper.
        log.set(call, ValueType.DEPTH, depth - stretch.unentered.size());
        return call;
    }

    private void exit(Point point, Stretch stretch, Signature method, int flags) {
        int depth = stretch.open.size() - 1;
        int lowest = Math.max(0, depth - MOST_MISSING_EXITS);
        while (depth >= lowest
                && (log.get(stretch.open.getInt(depth), ValueType.METHOD) != method.name
                        || log.get(stretch.open.getInt(depth), ValueType.DESCRIPTOR) != method.descriptor)) {
            depth--;
        }
        int call;
        if (depth >= lowest) {
            close(stretch, depth + 1, stretch.last);
            call = stretch.open.popInt();
            log.set(call, ValueType.FLAGS, flags);
        } else if (stretch.open.isEmpty() && stretch.unentered.size() < MOST_MISSING_EXITS) {
            call = add(point, stretch, method, stretch.first, 0);
            log.set(call, ValueType.FLAGS, flags | CallLog.NO_ENTRY);
            stretch.unentered.push(call);
        } else {
            // Its entry was lost inside a call that is still open, so it began no earlier than that call's last callee
            // ended.
            call = add(
                    point,
                    stretch,
                    method,
                    Math.max(
                            stretch.lastEnd, stretch.open.isEmpty() ? stretch.first : log.start(stretch.open.topInt())),
                    stretch.open.size());
            log.set(call, ValueType.FLAGS, flags | CallLog.NO_ENTRY | CallLog.ENCLOSED);
        }
        end(stretch, call, stretch.last);
        stretch.lastExit = call;
        stretch.lastEntry = -1;
    }

    private void close(Stretch stretch, int keep, long nanos) {
        while (stretch.open.size() > keep) {
            int call = stretch.open.popInt();
            log.set(call, ValueType.FLAGS, CallLog.NO_EXIT);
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

    /** An unbroken run of one thread's lines. */
    private static final class Stretch {
        private final int thread;
        private final long first;
        private final int firstCall;
        private final IntArrayList open = new IntArrayList();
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
