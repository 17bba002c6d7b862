package contrail.model.threads.stalls;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.threads.waits.DumpedWaits;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a scope's threads lost time in the middle of their work. The thread filter chooses the waiters; holders may be
 * any thread.
 *
 * @param all the costliest first
 * @param stalledNanos the time that the threads spent in waits in the middle of work, pauses of the VM in them included
 * @param idleNanos the recorded time that the threads spent waiting for work
 * @param unexamined the stalls that were too small to look for their holders
 */
public record Stalls(Scope scope, List<Stall> all, long stalledNanos, long idleNanos, int unexamined) {

    public static final Set<StallKind> LOCKS = Set.of(StallKind.MONITOR, StallKind.LOCK, StallKind.CLASS_INIT);

    /** Linear in the waits of the scope, and computed once for it. */
    public static Stalls of(Scope scope) {
        return scope.cached(Stalls.class, _ -> new StallAnalysis(scope).run());
    }

    /** The costliest stall at a lock, if it took longer than this. No stall is examined if no lock had that much waiting. */
    public static Optional<Stall> atALockAbove(Scope scope, long nanos) {
        Map<StallId, Long> mostPossible = WaitIndex.of(scope.recording()).spots().stream()
                .filter(spot -> LOCKS.contains(spot.place().resource().kind()))
                .collect(Collectors.groupingBy(
                        spot -> StallId.of(spot, spot.row(0)), Collectors.summingLong(WaitSite::totalNanos)));
        if (mostPossible.values().stream().noneMatch(total -> total > nanos)) {
            return Optional.empty();
        }
        return of(scope).all.stream()
                .filter(stall -> LOCKS.contains(stall.kind()) && stall.stalledNanos() > nanos)
                .findFirst();
    }

    /** Its place among all, from 1. */
    public int rankOf(Stall stall) {
        return Collections.binarySearch(all, stall, Stall.COSTLIEST_FIRST) + 1;
    }

    public Optional<Stall> find(@Nullable StallId id) {
        return all.stream().filter(stall -> stall.id().equals(id)).findFirst();
    }

    /** The stall, then the stall that its main holder was in, and so on to the root. */
    public List<Stall> chain(Stall first) {
        List<Stall> chain = new ArrayList<>(List.of(first));
        Set<StallId> passed = new HashSet<>(Set.of(first.id()));
        Optional<Stall> next = first.mainCause().flatMap(this::holdersStall);
        while (next.isPresent() && passed.add(next.get().id())) {
            chain.add(next.get());
            next = next.get().mainCause().flatMap(this::holdersStall);
        }
        return chain;
    }

    /** The stall that a holder was in. The holder need not be one of the scope's threads. */
    public Optional<Stall> holdersStall(Cause cause) {
        if (cause.waitsAt() == null) {
            return Optional.empty();
        }
        return find(cause.waitsAt())
                .or(() -> scope.threads().isAll()
                        ? Optional.empty()
                        : of(scope.with(ThreadFilter.ALL)).find(cause.waitsAt()));
    }

    /** The window of the stall's incident, with its waiters and the main holders along its chain. */
    public Scope evidence(Stall stall) {
        IntStream holders = chain(stall).stream()
                .flatMap(link -> link.mainCause().stream())
                .flatMapToInt(cause -> cause.threads().chosen());
        int[] threads =
                IntStream.concat(stall.incident().threads().chosen(), holders).toArray();
        return new Scope(
                scope.recording(),
                stall.incident().window(),
                threads.length == 0 ? ThreadFilter.ALL : ThreadFilter.of(Arrays.stream(threads)));
    }

    /** The waits for locks that the last dump shows and that are not seen to end, apart from deadlocks. */
    public static List<EventRef> unfinishedWaitsForLocks(Scope scope) {
        long dumpNanos = scope.facts().dumps().stream()
                .mapToLong(ThreadDump::timeNanos)
                .filter(scope.range()::contains)
                .max()
                .orElse(Long.MIN_VALUE);
        Set<Integer> deadlocked = threadsOf(Deadlock.of(scope));
        List<EventRef> waits = new ArrayList<>();
        for (WaitSite spot : WaitIndex.of(scope.recording()).spots()) {
            EventTable table = spot.source().table();
            if (DumpedWaits.isOfDumps(table)
                    && LOCKS.contains(spot.place().resource().kind())
                    && !spot.isIdle()) {
                IntStream.range(0, spot.size())
                        .mapToObj(index -> new EventRef(table, spot.row(index)))
                        .filter(wait -> wait.range().contains(dumpNanos)
                                && (wait.duration() > WaitSource.INSTANT_NANOS
                                        || scope.facts().waits().isEmpty()))
                        .filter(wait -> scope.threads().includes(wait.thread()) && !deadlocked.contains(wait.thread()))
                        .forEach(waits::add);
            }
        }
        return waits;
    }

    private static Set<Integer> threadsOf(List<Deadlock> deadlocks) {
        return deadlocks.stream()
                .flatMap(Deadlock::everyone)
                .map(ThreadDump.Entry::thread)
                .collect(Collectors.toSet());
    }

    /** A deadlock is told by itself, so the waits in and behind one are left out. */
    public List<Stall> apartFromDeadlocks() {
        List<Deadlock> deadlocks = Deadlock.of(scope);
        Set<Integer> deadlocked = threadsOf(deadlocks);
        return all.stream()
                .filter(stall ->
                        !stall.isFromDumps() || !stall.threads().chosen().allMatch(deadlocked::contains))
                .filter(stall -> deadlocks.stream().noneMatch(deadlock -> isRetryIn(deadlock, stall)))
                .toList();
    }

    /** Members that give up on a lock in time, and try again, leave events up to the dump that shows their ring. */
    private static boolean isRetryIn(Deadlock deadlock, Stall stall) {
        return stall.kind() == StallKind.LOCK
                && Deadlock.hasTimeout(stall.stack())
                && stall.threads().chosen().allMatch(deadlock.ring()::contains)
                && stall.incident().window().endNanos() + stall.incident().longestNanos() >= deadlock.seenNanos();
    }
}
