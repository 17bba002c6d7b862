package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import contrail.model.threads.waits.WaitsByEnd;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The waits of one stall, clipped to a scope's range and less the pauses of the VM. */
final class StalledWaits {
    /** Is told of each wait. The time is what is left of it after clipping and pauses. */
    interface Visitor {
        void visit(WaitSite spot, int row, long startNanos, long endNanos, long nanos);
    }

    private final StallId id;
    private final TimeRange range;
    private final PausedTime pauses;

    /** A row that pauses take time from is stored as its complement, so that the others need no second look. */
    private final Map<WaitSite, IntArrayList> rows = new LinkedHashMap<>();

    private final BitSet threads = new BitSet();
    private int count;
    private long nanos;
    private long dumpedNanos;

    StalledWaits(StallId id, TimeRange range, PausedTime pauses) {
        this.id = id;
        this.range = range;
        this.pauses = pauses;
    }

    /** Returns the time that pauses take from the wait. */
    long add(WaitSite spot, int row) {
        EventTable table = spot.source().table();
        long start = range.clamp(table.start(row));
        long end = range.clamp(table.end(row));
        long paused = pauses.takenFrom(start, end);
        if (end - start > paused) {
            rows.computeIfAbsent(spot, _ -> new IntArrayList()).add(paused > 0 ? ~row : row);
            threads.set(table.thread(row));
            count++;
            nanos += end - start - paused;
            dumpedNanos += spot.source().origin() == WaitSource.Origin.DUMPS ? end - start - paused : 0;
        }
        return paused;
    }

    /** All the waits at this stall's spots in another range. */
    StalledWaits during(TimeRange other) {
        StalledWaits waits = new StalledWaits(id, other, pauses);
        for (WaitSite spot : rows.keySet()) {
            IntStream.range(0, spot.size()).forEach(index -> waits.add(spot, spot.row(index)));
        }
        return waits;
    }

    void forEach(Visitor visitor) {
        rows.forEach((spot, spotRows) -> {
            EventTable table = spot.source().table();
            for (int i = 0; i < spotRows.size(); i++) {
                Cancellation.check();
                int stored = spotRows.getInt(i);
                int row = stored < 0 ? ~stored : stored;
                long began = table.start(row);
                long start = range.clamp(began);
                long end = range.clamp(began + table.duration(row));
                visitor.visit(spot, row, start, end, end - start - (stored < 0 ? pauses.takenFrom(start, end) : 0));
            }
        });
    }

    StallId id() {
        return id;
    }

    /** The waits that events record at this stall's spots, of any thread and time. */
    List<WaitsByEnd> recordedByEnd() {
        List<WaitSite> recorded = rows.keySet().stream()
                .filter(spot -> spot.source().origin() == WaitSource.Origin.EVENTS)
                .toList();
        return recorded.stream()
                .collect(Collectors.groupingBy(WaitSite::source, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(WaitsByEnd::of)
                .toList();
    }

    ThreadFilter threads() {
        return ThreadFilter.of(threads.stream());
    }

    int count() {
        return count;
    }

    long nanos() {
        return nanos;
    }

    long dumpedNanos() {
        return dumpedNanos;
    }
}
