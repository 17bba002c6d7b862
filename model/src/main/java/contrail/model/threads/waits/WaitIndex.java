package contrail.model.threads.waits;

import static java.util.Objects.requireNonNull;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Every wait of a recording, sorted into {@link WaitSite}s. Built once, in time linear in the waits. */
public final class WaitIndex {
    /** Of two waits of one thread at one time, the one that comes earlier here counts. Inferred waits come after all of these. */
    private static final List<ThreadState> PRECEDENCE =
            List.of(ThreadState.BLOCKED, ThreadState.WAITING, ThreadState.IO, ThreadState.SLEEPING, ThreadState.PARKED);

    /** For each source, the spot of each row as a position in the list of spots. */
    private final IdentityHashMap<EventTable, Column> spotOfRow = new IdentityHashMap<>();

    private final List<WaitSite> spots = new ArrayList<>();
    private final List<WaitSource> sources;
    private final PlaceReader reader;
    private final Map<WaitPlace, WaitSite> dumpedSpots = new HashMap<>();

    /** A series of dumps repeats few stacks many times, and reading a stack is slow. */
    private final Map<DumpedPlace, Boolean> idleInDumps = new ConcurrentHashMap<>();

    private record DumpedPlace(Waits.Kind kind, @Nullable String subject, List<Frame> stack) {}

    private WaitIndex(Recording recording) {
        reader = new PlaceReader(recording);
        sources = sourcesOf(recording);
        sources.forEach(this::sortIntoSpots);
        new Idleness(recording, spots).settle();
        spots.stream()
                .filter(spot -> spot.source().origin() == WaitSource.Origin.DUMPS)
                .forEach(spot -> dumpedSpots.put(spot.place(), spot));
    }

    public static WaitIndex of(Recording recording) {
        return recording.index(WaitIndex.class, WaitIndex::new);
    }

    public List<WaitSite> spots() {
        return spots;
    }

    public List<WaitSource> sources() {
        return sources;
    }

    /** The table must be that of one of the sources. */
    public WaitSite spotOf(EventTable table, int row) {
        return spots.get(requireNonNull(spotOfRow.get(table)).getInt(row));
    }

    /** Empty for an event that is no wait. */
    public Optional<WaitSite> spotOf(EventRef event) {
        return spotOfRow.containsKey(event.table())
                ? Optional.of(spotOf(event.table(), event.row()))
                : Optional.empty();
    }

    /** Whether a thread that a dump shows is waiting for work. */
    public boolean isIdle(ThreadDump.Entry entry) {
        Waits.Kind kind = DumpedWaits.kindOf(entry);
        return kind != null
                && idleInDumps.computeIfAbsent(
                        new DumpedPlace(kind, DumpedWaits.subjectOf(entry), entry.stack()), this::isIdleAt);
    }

    /** Whether a sample of a waiting thread has the frames of a wait for work. */
    public boolean isIdle(List<Frame> sampledStack) {
        WaitPlace.Context context =
                reader.read(Waits.Kind.PARK, null, sampledStack).context();
        return context == WaitPlace.Context.IDLE
                || context == WaitPlace.Context.ONLY_JDK
                || context == WaitPlace.Context.NO_STACK;
    }

    private boolean isIdleAt(DumpedPlace place) {
        WaitSite spot = dumpedSpots.get(
                reader.read(place.kind, place.subject, place.stack).withoutTarget());
        return spot != null && spot.isIdle();
    }

    /** The same as {@link #sources}, for those who need no spots and would not wait for them. */
    public static List<WaitSource> sourcesOf(Recording recording) {
        return recording.index(WaitSource.class, WaitIndex::findSources);
    }

    private static List<WaitSource> findSources(Recording recording) {
        List<WaitSource> sources = new ArrayList<>();
        for (Waits recorded : recording.facts().waits()) {
            Waits waits = withoutParksInSleeps(recorded, recording);
            boolean traced = !recording.facts().calls().isEmpty()
                    && (waits.inferred() || waits.table().stack(0) == 0);
            sources.add(
                    traced
                            ? TracedStacks.of(recording).withStacks(waits)
                            : WaitSource.of(waits, WaitSource.Origin.EVENTS));
        }
        sources.sort(Comparator.comparingInt(
                source -> PRECEDENCE.indexOf(source.waits().kind().state())));
        for (Activities pinned : recording.facts().activities()) {
            if (pinned.kind() == Activities.Kind.PINNED) {
                Waits bare = Waits.bare(Waits.Kind.PARK, pinned.table(), false);
                Waits waits = new Waits(
                        bare.kind(), bare.table(), pinned.label(), bare.address(), bare.other(), bare.bytes(), false);
                sources.add(WaitSource.of(waits, WaitSource.Origin.PINNING));
            }
        }
        List<WaitSource> sampled = NativeWaits.of(recording);
        sources.addAll(sampled);
        sources.addAll(DumpedWaits.of(recording, new SignsOfLife(recording, sampled)));
        return List.copyOf(sources);
    }

    /** A pinned virtual thread sleeps by parking its carrier, and the JVM records both. */
    private static Waits withoutParksInSleeps(Waits waits, Recording recording) {
        if (waits.kind() != Waits.Kind.PARK
                || !recording.facts().coverage(Topic.SLEEPS).recorded()
                || recording.threads().stream().noneMatch(ThreadInfo::virtual)) {
            return waits;
        }
        EventTable table = waits.table();
        return waits.filtered(row -> !recording.threads().get(table.thread(row)).virtual()
                || BlockingCall.in(table.symbols().frames(table.stack(row))) != BlockingCall.SLEEP);
    }

    private void sortIntoSpots(WaitSource source) {
        Map<WaitPlace, Integer> byPlace = new HashMap<>();
        Long2IntOpenHashMap byStackAndSubject = new Long2IntOpenHashMap();
        byStackAndSubject.defaultReturnValue(-1);
        spotOfRow.put(source.table(), Column.of(source.table().size(), row -> {
            int subject = source.waits().subject().getInt(row);
            long key = (source.stacks().get(row) << Integer.SIZE) | subject;
            int position = byStackAndSubject.get(key);
            if (position < 0) {
                List<Frame> stack = source.stack(row);
                position = byPlace.computeIfAbsent(placeOf(source, row, stack), place -> {
                    spots.add(new WaitSite(source, place, stack));
                    return spots.size() - 1;
                });
                byStackAndSubject.put(key, position);
            }
            Cancellation.check();
            spots.get(position).add(row, subject);
            return position;
        }));
    }

    private WaitPlace placeOf(WaitSource source, int row, List<Frame> stack) {
        if (source.origin() == WaitSource.Origin.PINNING) {
            return reader.read(new Resource(Resource.Type.PINNED_CARRIER, source.subject(row)), stack);
        }
        return reader.read(source.waits().kind(), source.subject(row), stack).withoutTarget();
    }
}
