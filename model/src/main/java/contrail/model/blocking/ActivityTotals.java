package contrail.model.blocking;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.RowsByThread;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.facts.Pauses;
import contrail.model.facts.Samples;
import contrail.model.facts.Waits;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import contrail.model.table.Method;
import contrail.model.table.RowGroups;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shares some stretches of a thread's time among its waits, the pauses of the VM and its samples, in that order. */
final class ActivityTotals {
    /** Of two waits that overlap, such as a park inside a socket read, the one that comes earlier here counts. */
    private static final List<ThreadState> PRECEDENCE =
            List.of(ThreadState.BLOCKED, ThreadState.IO, ThreadState.SLEEPING, ThreadState.WAITING, ThreadState.PARKED);

    private final Recording recording;
    private final int thread;
    private final List<TimeRange> stretches;
    private final Map<Action, HolderActivity> totals = new LinkedHashMap<>();

    ActivityTotals(Recording recording, int thread, List<TimeRange> stretches) {
        this.recording = recording;
        this.thread = thread;
        this.stretches = stretches;
    }

    List<HolderActivity> largestFirst() {
        List<Waits> byPrecedence = recording.facts().waits().stream()
                .sorted(Comparator.comparingInt(
                        waits -> PRECEDENCE.indexOf(waits.kind().state())))
                .toList();
        List<TimeRange> open = stretches;
        for (Waits waits : byPrecedence) {
            open = addWaits(waits, open);
        }
        long openNanos = open.stream().mapToLong(TimeRange::lengthNanos).sum();
        for (Pauses pauses : recording.facts().pauses()) {
            // A pause during the thread's own wait does not lengthen the hold.
            Map<Action, HolderActivity> stopped = stopped(pauses);
            long nanos = Math.min(sum(stopped), openNanos);
            addScaled(stopped, nanos);
            openNanos -= nanos;
        }
        addScaled(sampled(), openNanos);
        return totals.values().stream()
                .filter(activity -> activity.nanos() > 0)
                .sorted(Comparator.comparingLong(HolderActivity::nanos).reversed())
                .toList();
    }

    /** Returns the stretches that these waits leave open. */
    private List<TimeRange> addWaits(Waits waits, List<TimeRange> open) {
        EventTable table = waits.table();
        RowGroups rows = RowsByThread.of(recording, table);
        if (rows.size(thread) == 0) {
            return open;
        }
        List<TimeRange> left = new ArrayList<>();
        for (TimeRange stretch : open) {
            Cancellation.check();
            long at = stretch.startNanos();
            for (int row : rowsIn(table, rows, stretch)) {
                long start = Math.max(at, table.start(row));
                long end = Math.min(stretch.endNanos(), table.end(row));
                if (end > start) {
                    Action action = new Action.Waiting(
                            waits.kind(), table.symbols().text(waits.subject().getInt(row)));
                    add(totals, action, end - start, new EventRef(table, row));
                    addIfNotEmpty(left, at, start);
                    at = end;
                }
            }
            addIfNotEmpty(left, at, stretch.endNanos());
        }
        return left;
    }

    private Map<Action, HolderActivity> stopped(Pauses pauses) {
        Map<Action, HolderActivity> stopped = new LinkedHashMap<>();
        Action action = new Action.Stopped(pauses.kind());
        EventTable table = pauses.table();
        for (TimeRange stretch : stretches) {
            table.forEachIn(
                    stretch,
                    row -> add(
                            stopped,
                            action,
                            stretch.overlapNanos(table.start(row), table.end(row)),
                            new EventRef(table, row)));
        }
        return stopped;
    }

    /** The amounts are numbers of samples. */
    private Map<Action, HolderActivity> sampled() {
        Map<Action, HolderActivity> sampled = new LinkedHashMap<>();
        for (Samples samples : recording.facts().samples()) {
            boolean isNative = samples.kind() == Samples.Kind.NATIVE;
            if (!isNative && samples.kind() != Samples.Kind.CPU) {
                continue;
            }
            EventTable table = samples.table();
            RowGroups rows = RowsByThread.of(recording, table);
            for (TimeRange stretch : stretches) {
                for (int row : rowsIn(table, rows, stretch)) {
                    add(
                            sampled,
                            new Action.Running(topMethod(table, row), isNative),
                            samples.weight().get(row),
                            new EventRef(table, row));
                }
            }
        }
        return sampled;
    }

    private static @Nullable Method topMethod(EventTable table, int row) {
        if (table.stack(row) == 0) {
            return null;
        }
        Method method = table.symbols().frame(table.stack(row)).method();
        return new Method(method.className(), method.name(), "");
    }

    private int[] rowsIn(EventTable table, RowGroups rows, TimeRange stretch) {
        IntArrayList found = new IntArrayList();
        int first = Math.max(0, rows.firstStartingAt(table, thread, stretch.startNanos()) - 1);
        for (int i = first; i < rows.size(thread) && table.start(rows.row(thread, i)) < stretch.endNanos(); i++) {
            if (table.end(rows.row(thread, i)) >= stretch.startNanos()) {
                found.add(rows.row(thread, i));
            }
        }
        return found.toIntArray();
    }

    private void addScaled(Map<Action, HolderActivity> shares, long nanos) {
        double scale = nanos / (double) Math.max(1, sum(shares));
        shares.forEach((action, share) -> add(totals, action, Math.round(share.nanos() * scale), share.example()));
    }

    private static void add(Map<Action, HolderActivity> sums, Action action, long nanos, EventRef example) {
        sums.merge(action, new HolderActivity(action, nanos, example), HolderActivity::plus);
    }

    private static void addIfNotEmpty(List<TimeRange> ranges, long start, long end) {
        if (end > start) {
            ranges.add(new TimeRange(start, end));
        }
    }

    private static long sum(Map<Action, HolderActivity> sums) {
        return sums.values().stream().mapToLong(HolderActivity::nanos).sum();
    }
}
