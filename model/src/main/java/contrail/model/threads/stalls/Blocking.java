package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.Durations;
import contrail.model.threads.stalls.RootCause.Blame;
import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The monitor waits of a scope, clipped to its range and booked to those who caused them. The thread filter chooses
 * the waiters; holders may be any thread. Holds and root causes each add up to the total. Lists are largest first,
 * and thread 0 is an unknown holder.
 */
public record Blocking(
        Scope scope,
        long totalNanos,
        List<MonitorTime> monitors,
        List<Wait> waits,
        List<Hold> holds,
        List<RootCause> rootCauses) {
    public record MonitorTime(Monitor monitor, Durations time) {}

    /** The time that one thread waited for one monitor. */
    public record Wait(int thread, Monitor monitor, long nanos) {}

    /** The waiting time that built up while one thread held one monitor. */
    public record Hold(@Nullable Monitor monitor, int thread, long nanos, long inferredNanos) {}

    /** Costs a sweep over each monitor's waits, whatever the depth of its queue, and only once for a scope. */
    public static Blocking of(Scope scope) {
        return scope.cached(Blocking.class, Blocking::analyse);
    }

    private static Blocking analyse(Scope scope) {
        Ownership ownership = Ownership.of(scope.recording());
        Cancellation cancellation = Cancellation.ofThisThread();
        List<Totals> totals = ownership.monitors().parallelStream()
                .map(monitor -> new Totals(scope, ownership, monitor, cancellation))
                .filter(total -> total.time.count() > 0)
                .toList();
        long totalNanos =
                totals.stream().mapToLong(total -> total.time.totalNanos()).sum();
        List<MonitorTime> monitors = totals.stream()
                .map(total -> new MonitorTime(total.monitor, total.time))
                .sorted(Comparator.comparing(MonitorTime::time, Durations.LARGEST_FIRST))
                .toList();
        List<Wait> waits = totals.stream()
                .flatMap(Totals::waits)
                .sorted(Comparator.comparingLong(Wait::nanos).reversed())
                .toList();
        List<Hold> holds = totals.stream()
                .flatMap(Totals::holds)
                .sorted(Comparator.comparingLong(Hold::nanos).reversed())
                .toList();
        return new Blocking(
                scope,
                totalNanos,
                monitors,
                waits,
                holds,
                RootCause.of(scope, totals.stream().flatMap(total -> total.blames.values().stream())));
    }

    /** The root causes that each account for at least a fifth of the waiting. */
    public List<RootCause> culprits() {
        return rootCauses.stream()
                .filter(cause -> cause.blockedNanos() * 5 >= totalNanos)
                .toList();
    }

    /** Books the waits of one monitor: each stretch counts once for every thread that was waiting in it. */
    private static final class Totals {
        private final Monitor monitor;
        private final Durations time;
        private final Int2LongLinkedOpenHashMap byWaiter = new Int2LongLinkedOpenHashMap();
        private final Int2LongLinkedOpenHashMap byHolder = new Int2LongLinkedOpenHashMap();
        private final Int2LongOpenHashMap inferredByHolder = new Int2LongOpenHashMap();
        private final Int2ObjectLinkedOpenHashMap<Blame> blames = new Int2ObjectLinkedOpenHashMap<>();
        /** The stretch of holders that the sweep has reached. */
        private int stretch;

        Totals(Scope scope, Ownership ownership, Monitor monitor, Cancellation cancellation) {
            cancellation.stopIfCancelled();
            this.monitor = monitor;
            WaitQueue queue = new WaitQueue(scope, monitor.id());
            LongArrayList durations = new LongArrayList(queue.size());
            for (int i = 0; i < queue.size(); i++) {
                durations.add(queue.end(i) - queue.start(i));
                byWaiter.addTo(ownership.table().thread(queue.row(i)), durations.topLong());
            }
            time = Durations.of(durations);
            Holders holders = ownership.holders(monitor.id());
            queue.sweep((waiters, from, to) -> {
                cancellation.stopIfCancelled();
                while (holders.end(stretch) <= from) {
                    stretch++;
                }
                for (int i = stretch; i < holders.size() && holders.start(i) < to; i++) {
                    long nanos = waiters * (Math.min(to, holders.end(i)) - Math.max(from, holders.start(i)));
                    byHolder.addTo(holders.thread(i), nanos);
                    inferredByHolder.addTo(holders.thread(i), holders.isInferred(i) ? nanos : 0);
                }
                ownership.follow(monitor.id(), stretch, from, to, (thread, held, start, end) -> {
                    boolean cut = thread == Ownership.CUT;
                    Blame blame = blames.computeIfAbsent(cut ? 0 : thread, root -> new Blame(root, monitor.id()));
                    blame.add(held, waiters, start, end, cut);
                });
            });
        }

        Stream<Wait> waits() {
            return byWaiter.keySet().intStream().mapToObj(thread -> new Wait(thread, monitor, byWaiter.get(thread)));
        }

        Stream<Hold> holds() {
            return byHolder.keySet()
                    .intStream()
                    .mapToObj(thread -> new Hold(monitor, thread, byHolder.get(thread), inferredByHolder.get(thread)));
        }
    }
}
