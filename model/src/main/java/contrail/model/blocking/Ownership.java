package contrail.model.blocking;

import contrail.model.Cancellation;
import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.RowsByThread;
import contrail.model.TimeRange;
import contrail.model.facts.Waits;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.EventType;
import contrail.model.table.RowGroups;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Every contended monitor with its waits and its holders. Built once per recording, in time linear in the waits. */
public final class Ownership {
    /** Stands for the thread at the end of a chain that is too long to follow. */
    static final int CUT = -1;

    /** Each monitor's chain is followed by itself, so the more monitors there are, the fewer links each gets. */
    private static final int LINKS_IN_ALL = 250_000;

    private static final int FEWEST_LINKS = 64;
    private static final int MOST_LINKS = 500;

    /** A holder during part of a wait. */
    public record Turn(int thread, TimeRange range, boolean inferred) {}

    /** How far a chain has been followed.
     *
     * @param landmark a monitor on the way, renewed whenever the links have doubled. To meet it again is to be in a cycle, which only wrongly deduced holders can form
     */
    private record Walk(int links, int landmark) {
        Walk to(int monitor) {
            return new Walk(links + 1, Integer.bitCount(links + 1) == 1 ? monitor : landmark);
        }
    }

    interface RootVisitor {
        /** The thread, 0 for unknown or {@link #CUT}, held the monitor in this stretch and was not itself blocked. */
        void root(int thread, int monitor, long fromNanos, long toNanos);
    }

    private final Waits waits;
    private final EventTable table;
    private final List<Monitor> monitors;
    private final int[] monitorOfRow;
    private final RowGroups byMonitor;
    private final RowGroups byThread;
    /** By thread, when its waits start. Unpacked, since every stretch of every holder is looked up here. */
    private final long[][] waitStarts;

    private final Holders[] holders;

    private Ownership(Recording recording) {
        waits = recording
                .facts()
                .monitorWaits()
                .orElseGet(() -> Waits.bare(
                        Waits.Kind.MONITOR_ENTER,
                        EventTable.empty(new EventType("", "", List.of(), List.of())),
                        false));
        table = waits.table();
        monitorOfRow = new int[table.size()];
        monitors = identify();
        byMonitor = new RowGroups(table.size(), monitors.size(), row -> monitorOfRow[row]);
        byThread = RowsByThread.of(recording, table);
        Cancellation cancellation = Cancellation.ofThisThread();
        waitStarts = new long[recording.threads().size()][];
        Arrays.parallelSetAll(waitStarts, thread -> {
            cancellation.stopIfCancelled();
            long[] starts = new long[byThread.size(thread)];
            Arrays.setAll(starts, i -> table.start(byThread.row(thread, i)));
            return starts;
        });
        holders = new Holders[monitors.size()];

        Arrays.parallelSetAll(
                holders,
                monitor -> HandOvers.rebuild(recording, waits, rows(monitor).toArray(), cancellation));
    }

    public static Ownership of(Recording recording) {
        return recording.index(Ownership.class, Ownership::new);
    }

    public EventTable table() {
        return table;
    }

    public List<Monitor> monitors() {
        return monitors;
    }

    public Monitor monitorOf(int row) {
        return monitors.get(monitorOfRow[row]);
    }

    /** The monitor's waits, in order of start. */
    public IntStream rows(int monitor) {
        return IntStream.range(0, byMonitor.size(monitor)).map(index -> byMonitor.row(monitor, index));
    }

    public Holders holders(int monitor) {
        return holders[monitor];
    }

    /** Who held the monitor during a wait, in order. The turns fill the wait exactly. */
    public List<Turn> turns(int row) {
        Holders held = holders[monitorOfRow[row]];
        TimeRange wait = new TimeRange(table.start(row), table.end(row));
        List<Turn> turns = new ArrayList<>();
        for (int i = held.stretchAt(wait.startNanos()); i < held.size() && held.start(i) < wait.endNanos(); i++) {
            turns.add(new Turn(
                    held.thread(i),
                    new TimeRange(wait.clamp(held.start(i)), wait.clamp(held.end(i))),
                    held.isInferred(i)));
        }
        return turns;
    }

    /** The longest turn of a known holder. */
    public Optional<Turn> mainTurn(int row) {
        return turns(row).stream()
                .filter(turn -> turn.thread != 0)
                .max(Comparator.comparingLong(turn -> turn.range.lengthNanos()));
    }

    /** Whether a recorded wait of the thread ends after the time. */
    boolean waitsBeyond(int thread, long nanos) {
        int count = byThread.size(thread);
        return count > 0 && table.end(byThread.row(thread, count - 1)) > nanos;
    }

    /** Splits a stretch of a monitor among the threads at the ends of the chains that lead from it. */
    void follow(int monitor, int firstStretch, long fromNanos, long toNanos, RootVisitor visitor) {
        follow(monitor, firstStretch, fromNanos, toNanos, new Walk(0, monitor), visitor);
    }

    /** The most links that a chain is followed for. */
    public int longestChain() {
        return Math.clamp(LINKS_IN_ALL / Math.max(1, monitors.size()), FEWEST_LINKS, MOST_LINKS);
    }

    private void follow(int monitor, int firstStretch, long fromNanos, long toNanos, Walk walk, RootVisitor visitor) {
        Holders held = holders[monitor];
        for (int i = firstStretch; i < held.size() && held.start(i) < toNanos; i++) {
            followHolder(
                    held.thread(i),
                    monitor,
                    Math.max(fromNanos, held.start(i)),
                    Math.min(toNanos, held.end(i)),
                    walk,
                    visitor);
        }
    }

    private void followHolder(int thread, int monitor, long fromNanos, long toNanos, Walk walk, RootVisitor visitor) {
        long at = fromNanos;
        if (thread != 0) {
            long[] starts = waitStarts[thread];
            for (int i = lastBefore(starts, fromNanos); i < starts.length && Math.max(at, starts[i]) < toNanos; i++) {
                int row = byThread.row(thread, i);
                long start = Math.max(at, starts[i]);
                long end = Math.min(toNanos, table.end(row));
                if (end > start) {
                    if (start > at) {
                        visitor.root(thread, monitor, at, start);
                    }
                    int next = monitorOfRow[row];
                    if (next == walk.landmark) {
                        visitor.root(0, monitor, start, end);
                    } else if (walk.links >= longestChain()) {
                        visitor.root(CUT, monitor, start, end);
                    } else {
                        follow(next, holders[next].stretchAt(start), start, end, walk.to(next), visitor);
                    }
                    at = end;
                }
            }
        }
        if (at < toNanos) {
            visitor.root(thread, monitor, at, toNanos);
        }
    }

    /** The index of the last of the sorted times that is before this one, or 0. */
    private static int lastBefore(long[] times, long nanos) {
        int low = 0;
        for (int count = times.length; count > 1; count -= count / 2) {
            low += times[low + count / 2] < nanos ? count / 2 : 0;
        }
        return low;
    }

    private List<Monitor> identify() {
        Int2ObjectOpenHashMap<Long2IntOpenHashMap> idsByClass = new Int2ObjectOpenHashMap<>();
        IntArrayList firstRows = new IntArrayList();
        for (int row = 0; row < table.size(); row++) {
            Cancellation.check();
            Long2IntOpenHashMap ids =
                    idsByClass.computeIfAbsent(waits.subject().getInt(row), _ -> new Long2IntOpenHashMap());
            long address = waits.address().get(row);
            monitorOfRow[row] = ids.getOrDefault(address, firstRows.size());
            if (monitorOfRow[row] == firstRows.size()) {
                ids.put(address, firstRows.size());
                firstRows.add(row);
            }
        }
        List<Monitor> found = new ArrayList<>();
        Int2IntOpenHashMap numbers = new Int2IntOpenHashMap();
        for (int row : firstRows) {
            int subject = waits.subject().getInt(row);
            String className = table.symbols().text(subject);
            long address = waits.address().get(row);
            String label = "monitor" + (address == Column.ABSENT ? "" : " 0x" + Long.toHexString(address));
            if (className != null) {
                boolean several = idsByClass.get(subject).size() > 1;
                label = Names.shortest(className) + (several ? " #" + (numbers.addTo(subject, 1) + 1) : "");
            }
            found.add(new Monitor(found.size(), className, address, label));
        }
        return List.copyOf(found);
    }
}
