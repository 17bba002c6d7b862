package contrail.model.stalls;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.blocking.Deadlock;
import contrail.model.facts.ThreadDump;
import contrail.model.waits.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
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
 * @param idleNanos the recorded time that the threads spent waiting for work
 * @param unexamined the stalls that were too small to look for their holders
 */
public record Stalls(Scope scope, List<Stall> all, long idleNanos, int unexamined) {

    /** Linear in the waits of the scope, and computed once for it. */
    public static Stalls of(Scope scope) {
        return scope.cached(Stalls.class, _ -> new StallAnalysis(scope).run());
    }

    public Optional<Stall> find(@Nullable StallId id) {
        return all.stream().filter(stall -> stall.id().equals(id)).findFirst();
    }

    public long stalledNanos() {
        return all.stream()
                .filter(stall -> stall.resource().type() != Resource.Type.PINNED_CARRIER)
                .mapToLong(Stall::stalledNanos)
                .sum();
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

    /** A deadlock is told by itself, so the waits that dumps show in and behind one are left out. */
    public List<Stall> apartFromDeadlocks() {
        Set<Integer> deadlocked = Deadlock.of(scope).stream()
                .flatMap(Deadlock::everyone)
                .map(ThreadDump.Entry::thread)
                .collect(Collectors.toSet());
        return all.stream()
                .filter(stall ->
                        !stall.isFromDumps() || !stall.threads().chosen().allMatch(deadlocked::contains))
                .toList();
    }
}
