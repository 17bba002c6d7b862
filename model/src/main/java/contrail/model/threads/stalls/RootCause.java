package contrail.model.threads.stalls;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.Durations;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowOrder;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A thread at the end of chains of waits: it held a monitor that others needed, and was not blocked itself. */
public final class RootCause {
    private final Scope scope;
    private final List<Blame> blames;
    private final Int2LongOpenHashMap nanosByMonitor = new Int2LongOpenHashMap();
    private final long blockedNanos;

    private RootCause(Scope scope, List<Blame> blames) {
        this.scope = scope;
        this.blames = blames;
        blames.forEach(blame -> blame.nanosByHeldMonitor.forEach(nanosByMonitor::addTo));
        blockedNanos = nanosByMonitor.values().longStream().sum();
    }

    /** One for each thread that is blamed, the costliest first. */
    static List<RootCause> of(Scope scope, Stream<Blame> all) {
        return all
                .collect(Collectors.groupingBy(blame -> blame.thread, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(blames -> new RootCause(scope, blames))
                .sorted(Comparator.comparingLong(RootCause::blockedNanos).reversed())
                .toList();
    }

    /** 0 when the recording does not show who held the monitor. */
    public int thread() {
        return blames.getFirst().thread;
    }

    /** The waiting time of others that it caused, directly or through a chain. */
    public long blockedNanos() {
        return blockedNanos;
    }

    /** The part of an unknown holder's time that lies beyond {@link Ownership#longestChain}. */
    public long cutNanos() {
        return blames.stream().mapToLong(blame -> blame.cutNanos).sum();
    }

    /** The monitors that it held, the costliest first. */
    public List<Monitor> monitors() {
        List<Monitor> all = Ownership.of(scope.recording()).monitors();
        return nanosByMonitor
                .keySet()
                .intStream()
                .sorted()
                .mapToObj(all::get)
                .sorted(Comparator.comparingLong(monitor -> -nanosByMonitor.get(monitor.id())))
                .toList();
    }

    /** The stretches in which it held others up, in order. The holds themselves may have begun earlier. */
    public List<TimeRange> holds() {
        LongArrayList starts = new LongArrayList();
        LongArrayList ends = new LongArrayList();
        for (Blame blame : blames) {
            for (int i = 0; i < blame.size(); i++) {
                starts.add(blame.start(i));
                ends.add(blame.end(i));
            }
        }
        List<TimeRange> holds = new ArrayList<>();
        for (int i : RowOrder.ascending(starts.toLongArray())) {
            TimeRange piece = new TimeRange(starts.getLong(i), ends.getLong(i));
            boolean continues =
                    !holds.isEmpty() && piece.startNanos() <= holds.getLast().endNanos();
            holds.add(continues ? holds.removeLast().union(piece) : piece);
        }
        return holds;
    }

    public Durations holdTimes() {
        return Durations.of(LongArrayList.toList(holds().stream().mapToLong(TimeRange::lengthNanos)));
    }

    /** The threads that it held up. Costs a pass over the waits of the monitors concerned. */
    public BitSet victims() {
        EventTable table = Ownership.of(scope.recording()).table();
        BitSet victims = new BitSet();
        for (Blame blame : blames) {
            WaitQueue queue = new WaitQueue(scope, blame.queueMonitor);
            for (int wait = 0, stretch = 0; wait < queue.size(); wait++) {
                while (stretch < blame.size() && blame.end(stretch) <= queue.start(wait)) {
                    stretch++;
                }
                if (stretch < blame.size() && blame.start(stretch) < queue.end(wait)) {
                    victims.set(table.thread(queue.row(wait)));
                }
            }
        }
        return victims;
    }

    /** What it did during its holds, the largest part first; empty if nothing of that was recorded. */
    public List<HolderActivity> doing() {
        return thread() == 0 ? List.of() : HolderActivity.of(scope.recording(), thread(), holds());
    }

    /** What it did for at least half of its holds, if it did one thing for that long. */
    public Optional<HolderActivity> mainActivity() {
        long heldNanos = holdTimes().totalNanos();
        return doing().stream().findFirst().filter(main -> main.nanos() * 2 >= heldNanos);
    }

    /** The stretches in which one thread was the root cause of the queue at one monitor, in order. */
    static final class Blame {
        private final int thread;
        private final int queueMonitor;
        private final LongArrayList bounds = new LongArrayList();
        private final Int2LongOpenHashMap nanosByHeldMonitor = new Int2LongOpenHashMap(2);
        private long cutNanos;

        Blame(int thread, int queueMonitor) {
            this.thread = thread;
            this.queueMonitor = queueMonitor;
        }

        void add(int heldMonitor, int waiters, long fromNanos, long toNanos, boolean isCut) {
            cutNanos += isCut ? waiters * (toNanos - fromNanos) : 0;
            nanosByHeldMonitor.addTo(heldMonitor, waiters * (toNanos - fromNanos));
            if (!bounds.isEmpty() && bounds.topLong() == fromNanos) {
                bounds.popLong();
            } else {
                bounds.add(fromNanos);
            }
            bounds.add(toNanos);
        }

        int size() {
            return bounds.size() / 2;
        }

        long start(int index) {
            return bounds.getLong(2 * index);
        }

        long end(int index) {
            return bounds.getLong(2 * index + 1);
        }
    }
}
