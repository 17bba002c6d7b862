package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import contrail.model.Cancellation;
import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stretch of time that a run's chunks really cover. The headers vouch for a part of it. That part grows by
 * the events that lie near it, and across a silence only if the recording is seen to go on behind it.
 */
final class RecordedTime {
    private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);

    /** In a long recording, a silence is a gap of more than its length divided by this. */
    private static final int SILENCE_DIVISOR = 10;

    /** Behind a silence, so many events of types that were seen before it show that the recording goes on. */
    private static final int LEAST_WITNESSES = 2;

    /** The events that end in one minute. */
    private static final class Minute {
        private final Object2IntOpenHashMap<String> counts = new Object2IntOpenHashMap<>();
        private long first = Long.MAX_VALUE;
        private long last = Long.MIN_VALUE;
        private long events;

        TimeRange range() {
            return new TimeRange(first, last);
        }
    }

    private final Set<String> knownTypes;
    private TimeRange covered;

    private RecordedTime(TimeRange vouched, Set<String> knownTypes) {
        this.knownTypes = knownTypes;
        covered = vouched;
    }

    /** The headers' range is null for format 0.9, which has no times there. Its busiest minute stands in. */
    static TimeRange of(@Nullable TimeRange headers, List<EventTable> tables) {
        Set<String> typesInside = new HashSet<>();
        List<EventTable> reachingOut = new ArrayList<>();
        for (EventTable table : tables) {
            if (headers != null && liesIn(table, headers)) {
                typesInside.add(table.type().name());
            } else {
                reachingOut.add(table);
            }
        }
        NavigableMap<Long, Minute> minutes = byMinute(reachingOut);
        if (minutes.isEmpty()) {
            return requireNonNullElse(headers, new TimeRange(0, 0));
        }
        TimeRange vouched = requireNonNullElseGet(headers, () -> busiest(minutes.values()));
        RecordedTime time = new RecordedTime(vouched, typesInside);
        long firstMinute = Math.floorDiv(vouched.startNanos(), MINUTE_NANOS);
        time.grow(minutes.tailMap(firstMinute, true).values());
        time.grow(minutes.headMap(firstMinute, false).reversed().values());
        return time.covered;
    }

    private static boolean liesIn(EventTable table, TimeRange range) {
        return table.start(0) >= range.startNanos() && table.lastEndNanos() <= range.endNanos();
    }

    private static TimeRange busiest(Collection<Minute> minutes) {
        return Collections.max(minutes, Comparator.comparingLong(minute -> minute.events))
                .range();
    }

    /** An event is written when it ends, so only its end has to lie in the recording. */
    private static NavigableMap<Long, Minute> byMinute(List<EventTable> tables) {
        NavigableMap<Long, Minute> minutes = new TreeMap<>();
        for (EventTable table : tables) {
            Cancellation.check();
            for (int row = 0; row < table.size(); ) {
                long index = Math.floorDiv(table.end(row), MINUTE_NANOS);
                row = addRows(table, row, index, minutes.computeIfAbsent(index, _ -> new Minute()));
            }
        }
        return minutes;
    }

    /** Adds rows for as long as they end in this minute, and returns the first that does not. */
    private static int addRows(EventTable table, int firstRow, long index, Minute minute) {
        int row = firstRow;
        for (; row < table.size(); row++) {
            long end = table.end(row);
            if (Math.floorDiv(end, MINUTE_NANOS) != index) {
                break;
            }
            minute.first = Math.min(minute.first, end);
            minute.last = Math.max(minute.last, end);
        }
        minute.events += row - firstRow;
        minute.counts.addTo(table.type().name(), row - firstRow);
        return row;
    }

    /** The minutes come in order of their distance from the start of what is covered. */
    private void grow(Collection<Minute> minutes) {
        TimeRange beyond = null;
        int witnesses = 0;
        for (Minute minute : minutes) {
            TimeRange range = minute.range();
            if (beyond == null || !isNear(beyond, range)) {
                beyond = range;
                witnesses = 0;
            }
            beyond = beyond.union(range);
            witnesses += witnessesIn(minute);
            if (isNear(covered, range) || witnesses >= LEAST_WITNESSES) {
                covered = covered.union(beyond);
                knownTypes.addAll(minute.counts.keySet());
            }
        }
    }

    private int witnessesIn(Minute minute) {
        return minute.counts.keySet().stream()
                .filter(knownTypes::contains)
                .mapToInt(minute.counts::getInt)
                .sum();
    }

    private boolean isNear(TimeRange one, TimeRange other) {
        long silence = Math.max(MINUTE_NANOS, covered.lengthNanos() / SILENCE_DIVISOR);
        return one.touches(other.startNanos() - silence, other.endNanos() + silence);
    }
}
