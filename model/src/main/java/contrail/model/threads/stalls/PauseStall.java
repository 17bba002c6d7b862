package contrail.model.threads.stalls;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.WaitPlace;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The stall that is one kind of pause of the VM. A pause counts once for each thread that it caught in a stalled wait, and once
 * if it caught none, since running threads are not recorded one by one.
 */
final class PauseStall {
    private final Pauses pauses;
    private final long[] caughtNanos;
    private final BitSet threads = new BitSet();

    PauseStall(Pauses pauses) {
        this.pauses = pauses;
        caughtNanos = new long[pauses.table().size()];
    }

    void caught(int thread, TimeRange wait) {
        EventTable table = pauses.table();
        for (int row = Math.max(0, table.firstStartingAt(wait.startNanos()) - 1);
                row < table.size() && table.start(row) < wait.endNanos();
                row++) {
            long overlap = wait.overlapNanos(table.start(row), table.end(row));
            caughtNanos[row] += overlap;
            threads.set(thread, threads.get(thread) || overlap > 0);
        }
    }

    Optional<Stall> stall(Scope scope) {
        EventTable table = pauses.table();
        IntArrayList rows = new IntArrayList();
        table.forEachIn(scope.range(), rows::add);
        rows.removeIf((int row) ->
                PausedTime.isRecordersOwn(scope.recording(), pauses, row) || scope.clippedNanos(table, row) == 0);
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        long nanos = rows.intStream()
                .mapToLong(row -> Math.max(caughtNanos[row], scope.clippedNanos(table, row)))
                .sum();
        EventRef longest = rows.intStream()
                .mapToObj(row -> new EventRef(table, row))
                .max(Comparator.comparingLong(EventRef::duration))
                .orElseThrow();
        Resource resource =
                new Resource(pauses.kind() == Pauses.Kind.GC ? Resource.Type.GC_PAUSE : Resource.Type.SAFEPOINT, null);
        TimeRange window = new TimeRange(
                scope.range().clamp(table.start(rows.getInt(0))), scope.range().clamp(table.end(rows.topInt())));
        ThreadFilter caught = ThreadFilter.of(threads.stream());
        Incident.Whole whole = new Incident.Whole(longest.duration(), 0, longest.duration());
        Incident incident =
                new Incident(window, true, nanos, caught, longest.duration(), 0, longest.duration(), whole, 0);
        WaitPlace place = new WaitPlace(resource, null, List.of(), 0, WaitPlace.Context.NO_STACK);
        return Optional.of(new Stall(
                new StallId(resource, null),
                place,
                List.of(),
                caught,
                rows.size(),
                nanos,
                0,
                incident,
                longest,
                List.of(),
                List.of()));
    }
}
