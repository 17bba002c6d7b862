package contrail.model.threads.waits;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.Origin;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns the waiting threads of dumps into rows of waits. An event is written when its wait ends, so a freeze that has
 * not ended shows only here. Its length is inferred: back to the dump before, if that shows the same stack, or else to
 * the thread's last event.
 * In a series of dumps with no events, each dump is a sample, and also stands for half of the time to its neighbours.
 */
public final class DumpedWaits {
    private static final Field SUBJECT = new Field("subject", "Waits on", Field.Type.TEXT);
    private static final Field HOLDER = new Field("holder", "Held by", Field.Type.THREAD);
    private static final Field INFERRED = new Field("holderInferred", "Holder inferred", Field.Type.BOOLEAN);
    private static final Field SEEN = new Field("seen", "Last seen", Field.Type.TIME);
    private static final EventType TYPE =
            new EventType("dumpedWait", "Wait in a thread dump", List.of(), List.of(SUBJECT, HOLDER, INFERRED, SEEN));
    /** A dump says nothing of times further from it than this. */
    private static final long LONGEST_REACH_NANOS = 15_000_000_000L;

    /** The last dump that showed a thread, and since when it has stood there. */
    private record Sighting(ThreadDump.Entry entry, long nanos, long sinceNanos) {}

    private final Recording recording;
    private final SignsOfLife signs;
    /** The times of the dumps if they are samples; empty otherwise. */
    private final NavigableSet<Long> sampledNanos = new TreeSet<>();

    private final Symbols symbols = new Symbols();
    private final Map<Waits.Kind, TableBuilder> tables = new EnumMap<>(Waits.Kind.class);
    private final Map<Integer, Sighting> sightings = new LinkedHashMap<>();

    private DumpedWaits(Recording recording, SignsOfLife signs) {
        this.recording = recording;
        this.signs = signs;
        if (isSeries(recording)) {
            recording.facts().dumps().forEach(dump -> sampledNanos.add(dump.timeNanos()));
        }
    }

    static List<WaitSource> of(Recording recording, SignsOfLife signs) {
        DumpedWaits dumped = new DumpedWaits(recording, signs);
        for (ThreadDump dump : recording.facts().dumps()) {
            Cancellation.check();
            Set<Integer> running = dump.entries().stream()
                    .filter(entry -> entry.state() == ThreadState.RUNNING)
                    .map(ThreadDump.Entry::thread)
                    .collect(Collectors.toSet());
            dump.entries().forEach(entry -> dumped.see(entry, dump.timeNanos(), running.contains(entry.owner())));
        }
        dumped.sightings.values().forEach(last -> dumped.addRow(last, dumped.lastsUntil(last)));
        List<WaitSource> sources = new ArrayList<>();
        dumped.tables.forEach((kind, builder) -> {
            EventTable table = builder.build();
            Column absent = Column.constant(table.size(), Column.ABSENT);
            sources.add(WaitSource.of(
                    new Waits(kind, table, table.column(SUBJECT), absent, table.column(HOLDER), absent, true),
                    WaitSource.Origin.DUMPS));
        });
        return sources;
    }

    /** Whether the recording is nothing but dumps, taken at different times. */
    public static boolean isSeries(Recording recording) {
        return recording.origin().kind() == Origin.Kind.THREAD_DUMP
                && recording.span().lengthNanos() > 0;
    }

    /** The time of the last dump that shows the wait in this row. */
    public static long lastSeen(EventTable table, int row) {
        return table.column(SEEN).get(row);
    }

    public static boolean isHolderInferred(EventTable table, int row) {
        return table.column(INFERRED).get(row) == 1;
    }

    /** Whether the row is a wait that one dump saw, and of whose length nothing is known. */
    public static boolean isGlimpse(EventTable table, int row) {
        return table.duration(row) <= WaitSource.INSTANT_NANOS && isOfDumps(table);
    }

    public static boolean isOfDumps(EventTable table) {
        return table.type().equals(TYPE);
    }

    private void see(ThreadDump.Entry entry, long nanos, boolean ownerRuns) {
        Sighting before = sightings.get(entry.thread());
        if (before != null && before.entry.standsAsIn(entry) && isSilentFrom(entry.thread(), before.nanos)) {
            sightings.put(entry.thread(), new Sighting(entry, nanos, before.sinceNanos));
            return;
        } else if (before != null) {
            addRow(before, before.nanos);
        }
        long since = nanos;
        // A thread that was never seen before, behind one that runs, may only just have come.
        boolean isGlimpse = ownerRuns && signs.last(entry.thread()) == Long.MIN_VALUE;
        if (!isGlimpse && !signs.areNotRecorded() && isSilentFrom(entry.thread(), nanos)) {
            long born = recording
                    .threads()
                    .get(entry.thread())
                    .life(recording.watched())
                    .startNanos();
            since = Math.min(nanos, Math.max(signs.last(entry.thread()), before == null ? born : before.nanos));
        }
        sightings.put(entry.thread(), new Sighting(entry, nanos, since));
    }

    private boolean isSilentFrom(int thread, long nanos) {
        return signs.last(thread) <= nanos;
    }

    /** A thread that gives no sign after the last dump is taken to wait on. Seen once behind a thread that runs, it may not. */
    private long lastsUntil(Sighting last) {
        int thread = last.entry.thread();
        boolean isInLastDump = last.nanos == recording.facts().dumps().getLast().timeNanos();
        boolean mayHaveGoneOn = last.sinceNanos == last.nanos
                || (last.entry.owner() != 0 && !isSilentFrom(last.entry.owner(), last.nanos));
        if (signs.areNotRecorded() || !isInLastDump || !isSilentFrom(thread, last.nanos) || mayHaveGoneOn) {
            return last.nanos;
        }
        return Math.max(
                last.nanos,
                recording.threads().get(thread).life(recording.watched()).endNanos());
    }

    private void addRow(Sighting sighting, long untilNanos) {
        ThreadDump.Entry entry = sighting.entry;
        Waits.Kind kind = kindOf(entry);
        if (kind != null) {
            long start = sighting.sinceNanos - reach(sighting.sinceNanos, sampledNanos.lower(sighting.sinceNanos));
            long after = reach(sighting.nanos, sampledNanos.higher(sighting.nanos));
            long length =
                    untilNanos - start + Math.max(after, untilNanos > sighting.nanos ? 0 : WaitSource.INSTANT_NANOS);
            tables.computeIfAbsent(kind, _ -> new TableBuilder(TYPE, symbols))
                    .add(start, length, entry.thread(), symbols.internStack(entry.stack()))
                    .set(SUBJECT, subjectOf(entry))
                    .set(HOLDER, entry.owner())
                    .set(INFERRED, entry.extras().ownerInferred() ? 1 : 0)
                    .set(SEEN, sighting.nanos);
        }
    }

    private static long reach(long dumpNanos, @Nullable Long neighbourNanos) {
        return neighbourNanos == null ? 0 : Math.min(LONGEST_REACH_NANOS, Math.abs(neighbourNanos - dumpNanos) / 2);
    }

    /** Null for a thread that does not wait. */
    static Waits.@Nullable Kind kindOf(ThreadDump.Entry entry) {
        return switch (entry.state()) {
            case BLOCKED -> Waits.Kind.MONITOR_ENTER;
            case WAITING -> Waits.Kind.MONITOR_WAIT;
            case PARKED -> Waits.Kind.PARK;
            case SLEEPING -> Waits.Kind.SLEEP;
            case IO ->
                BlockingCall.in(entry.stack()) instanceof BlockingCall call ? call.kind() : Waits.Kind.SOCKET_READ;
            case RUNNING, IDLE, UNKNOWN -> null;
        };
    }

    static @Nullable String subjectOf(ThreadDump.Entry entry) {
        return entry.extras().awaitsClass() ? Mechanism.CLASS_INIT_LOCK : entry.lockClass();
    }
}
