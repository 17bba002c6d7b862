package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.Durations;
import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Collection;
import java.util.stream.Stream;

/** Books the waits of one monitor: each stretch counts once for every thread that was waiting in it. */
final class MonitorWaitTotals {
    private final Monitor monitor;
    private final Durations time;
    private final Int2LongLinkedOpenHashMap byWaiter = new Int2LongLinkedOpenHashMap();
    private final Int2LongLinkedOpenHashMap byHolder = new Int2LongLinkedOpenHashMap();
    private final Int2LongOpenHashMap inferredByHolder = new Int2LongOpenHashMap();
    private final Int2ObjectLinkedOpenHashMap<Blame> blames = new Int2ObjectLinkedOpenHashMap<>();
    /** The stretch of holders that the sweep has reached. */
    private int stretch;

    MonitorWaitTotals(Scope scope, Ownership ownership, Monitor monitor, Cancellation cancellation) {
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
                blame.add(held, waiters, start, end);
                blame.addCut(cut ? waiters * (end - start) : 0);
            });
        });
    }

    Monitor monitor() {
        return monitor;
    }

    Durations time() {
        return time;
    }

    Stream<Blocking.Wait> waits() {
        return byWaiter.keySet()
                .intStream()
                .mapToObj(thread -> new Blocking.Wait(thread, monitor, byWaiter.get(thread)));
    }

    Stream<Blocking.Hold> holds() {
        return byHolder.keySet()
                .intStream()
                .mapToObj(thread ->
                        new Blocking.Hold(monitor, thread, byHolder.get(thread), inferredByHolder.get(thread)));
    }

    Collection<Blame> blames() {
        return blames.values();
    }
}
