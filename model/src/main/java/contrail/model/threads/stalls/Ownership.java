package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.RowGroups;
import contrail.model.data.text.Names;
import contrail.model.threads.waits.StallKind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Every contended monitor with its waits and its holders. Built once per recording, in time linear in the waits. */
public final class Ownership {
    /** Stands for the thread at the end of a chain that is too long to follow. */
    static final int CUT = -1;

    /** Each monitor's chain is followed by itself, so the more monitors there are, the fewer links each gets. */
    private static final int LINKS_IN_ALL = 250_000;

    private static final int FEWEST_LINKS = 64;
    private static final int MOST_LINKS = 500;

    /** The holders that follow from what the JVM recorded, before any other inference. */
    private record Recorded(Ownership ownership) {}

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
            long[] starts = byThread.size(thread) == 0 ? LongArrays.EMPTY_ARRAY : new long[byThread.size(thread)];
            Arrays.setAll(starts, i -> table.start(byThread.row(thread, i)));
            return starts;
        });
        holders = new Holders[monitors.size()];

        Arrays.parallelSetAll(
                holders,
                monitor -> HandOvers.rebuild(recording, waits, rows(monitor).toArray(), cancellation));
    }

    private Ownership(Ownership recorded, Holders[] holders) {
        waits = recorded.waits;
        table = recorded.table;
        monitors = recorded.monitors;
        monitorOfRow = recorded.monitorOfRow;
        byMonitor = recorded.byMonitor;
        byThread = recorded.byThread;
        waitStarts = recorded.waitStarts;
        this.holders = holders;
    }

    /** With the holders that are inferred where the JVM names none. */
    public static Ownership of(Recording recording) {
        return recording.index(Ownership.class, _ -> recorded(recording).withInferred(recording));
    }

    static Ownership recorded(Recording recording) {
        return recording.index(Recorded.class, _ -> new Recorded(new Ownership(recording))).ownership;
    }

    private Ownership withInferred(Recording recording) {
        if (IntStream.range(0, table.size()).allMatch(row -> waits.other().getInt(row) != 0)) {
            return this;
        }
        Map<Integer, List<WaitsFor>> byMonitorId = new HashMap<>();
        for (Stall stall : Stalls.of(Scope.of(recording)).all()) {
            if (stall.kind() == StallKind.MONITOR
                    && stall.causes().stream()
                            .anyMatch(cause ->
                                    cause.isInferred() && !cause.bases().contains(Cause.Basis.HAND_OVERS))) {
                WaitsFor.inferred(recording, stall.id()).forEach((wait, edges) -> {
                    if (wait.table().equals(table)) {
                        byMonitorId
                                .computeIfAbsent(monitorOfRow[wait.row()], _ -> new ArrayList<>())
                                .addAll(edges);
                    }
                });
            }
        }
        Holders[] filled = holders.clone();
        byMonitorId.forEach((monitor, edges) -> filled[monitor] = holders[monitor].filledWith(edges));
        return new Ownership(this, filled);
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
