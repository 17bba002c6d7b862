package contrail.model.blocking;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.facts.Pauses;
import contrail.model.facts.Samples;
import contrail.model.facts.Waits;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import contrail.model.table.RowGroups;
import contrail.model.threads.RowsByThread;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One thing that a thread did during some stretches of time.
 *
 * @param what fits after "while", as in "sleeping" or "running Report.render"
 * @param nanos exact for waits and pauses; for samples, their share of the time that those leave open
 * @param example an event that shows it, with a stack if one was recorded
 */
public record HolderActivity(String what, long nanos, EventRef example) {
    /** Largest first. The stretches are in order and do not overlap. */
    public static List<HolderActivity> of(Recording recording, int thread, List<TimeRange> stretches) {
        Map<String, HolderActivity> parts = new TreeMap<>();
        for (Waits waits : recording.facts().waits()) {
            Map<Integer, String> names = new HashMap<>();
            visit(
                    recording,
                    waits.table(),
                    thread,
                    stretches,
                    (row, nanos) -> add(
                            parts,
                            names.computeIfAbsent(waits.subject().getInt(row), waits::describe),
                            nanos,
                            waits.table(),
                            row));
        }
        long open = stretches.stream().mapToLong(TimeRange::lengthNanos).sum() - sum(parts);
        for (Pauses pauses : recording.facts().pauses()) {
            Map<String, HolderActivity> stopped = new TreeMap<>();
            String what = "stopped by " + (pauses.kind() == Pauses.Kind.GC ? "a GC pause" : "a safepoint");
            stretches.forEach(stretch -> pauses.table()
                    .forEachIn(
                            stretch,
                            row -> add(
                                    stopped,
                                    what,
                                    stretch.overlapNanos(
                                            pauses.table().start(row),
                                            pauses.table().end(row)),
                                    pauses.table(),
                                    row)));
            // A pause during the thread's own wait does not lengthen the hold.
            open -= addScaled(parts, stopped, Math.min(sum(stopped), Math.max(0, open)));
        }
        Map<String, HolderActivity> sampled = new TreeMap<>();
        for (Samples samples : recording.facts().samples()) {
            if (samples.kind() == Samples.Kind.CPU || samples.kind() == Samples.Kind.NATIVE) {
                EventTable table = samples.table();
                String verb = samples.kind() == Samples.Kind.CPU ? "running " : "in native code at ";
                visit(
                        recording,
                        table,
                        thread,
                        stretches,
                        (row, _) -> add(
                                sampled,
                                verb
                                        + (table.stack(row) == 0
                                                ? "unknown code"
                                                : table.symbols()
                                                        .frame(table.stack(row))
                                                        .method()
                                                        .shortName()),
                                samples.weight().get(row),
                                table,
                                row));
            }
        }
        addScaled(parts, sampled, Math.max(0, open));
        return parts.values().stream()
                .filter(part -> part.nanos > 0)
                .sorted(Comparator.comparingLong(HolderActivity::nanos).reversed())
                .toList();
    }

    private interface Overlap {
        void found(int row, long nanos);
    }

    private static void visit(
            Recording recording, EventTable table, int thread, List<TimeRange> stretches, Overlap visitor) {
        RowGroups rows = RowsByThread.of(recording, table);
        for (TimeRange stretch : stretches) {
            for (int i = Math.max(0, rows.firstStartingAt(table, thread, stretch.startNanos()) - 1);
                    i < rows.size(thread) && table.start(rows.row(thread, i)) < stretch.endNanos();
                    i++) {
                int row = rows.row(thread, i);
                if (table.end(row) >= stretch.startNanos()) {
                    visitor.found(row, stretch.overlapNanos(table.start(row), table.end(row)));
                }
            }
        }
    }

    private static void add(Map<String, HolderActivity> parts, String what, long nanos, EventTable table, int row) {
        parts.merge(
                what,
                new HolderActivity(what, nanos, new EventRef(table, row)),
                (sum, one) -> new HolderActivity(
                        what,
                        sum.nanos + one.nanos,
                        one.example.duration() > sum.example.duration() ? one.example : sum.example));
    }

    private static long addScaled(Map<String, HolderActivity> parts, Map<String, HolderActivity> shares, long nanos) {
        double scale = nanos / (double) Math.max(1, sum(shares));
        shares.forEach((what, share) ->
                parts.put(what, new HolderActivity(what, Math.round(share.nanos * scale), share.example)));
        return nanos;
    }

    private static long sum(Map<String, HolderActivity> parts) {
        return parts.values().stream().mapToLong(HolderActivity::nanos).sum();
    }
}
