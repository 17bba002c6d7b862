package contrail.importers.jfr;

import contrail.model.TimeRange;
import contrail.model.data.Problem;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts a run's events on one time axis, and takes out those that have no place on it. */
final class EventPlacement {
    /** The last event of the other types may come this long before a collection ends. */
    private static final long COLLECTION_SLACK_NANOS = TimeUnit.MINUTES.toNanos(1);

    private static final int MOST_TYPES_NAMED = 4;

    private final TimeRange recorded;
    private final CollectorClock clock;
    private final Map<String, Long> straysByType = new TreeMap<>();

    private EventPlacement(List<ChunkData> chunks, @Nullable TimeRange wholeSpan) {

        List<EventTable> others = new ArrayList<>();
        List<CollectorClock.Batch> collections = new ArrayList<>();
        for (ChunkData data : chunks) {
            for (EventTable table : data.allTables()) {
                if (CollectorClock.isUsedFor(data.chunk(), table.type().name())) {
                    collections.add(new CollectorClock.Batch(data.chunk(), table));
                } else {
                    others.add(table);
                }
            }
        }
        recorded = RecordedTime.of(headerRange(chunks, wholeSpan), others);
        clock = CollectorClock.infer(collections, recorded);
    }

    /** Changes the chunks' tables. The whole file's span is given if only some of its chunks are loaded. */
    static EventPlacement place(List<ChunkData> chunks, @Nullable TimeRange wholeSpan) {
        EventPlacement placement = new EventPlacement(chunks, wholeSpan);
        for (ChunkData data : chunks) {
            for (List<EventTable> batches : data.tables().values()) {
                batches.replaceAll(table -> placement.placed(data, table));
                batches.removeIf(table -> table.size() == 0);
            }
            data.tables().values().removeIf(List::isEmpty);
        }
        return placement;
    }

    private static @Nullable TimeRange headerRange(List<ChunkData> chunks, @Nullable TimeRange wholeSpan) {
        if (chunks.getFirst().chunk().legacy()) {
            return null;
        }
        TimeRange headers = Chunk.spanOf(chunks.stream().map(ChunkData::chunk).toList());
        return wholeSpan == null ? headers : headers.union(wholeSpan);
    }

    private EventTable placed(ChunkData data, EventTable table) {
        Chunk chunk = data.chunk();
        if (CollectorClock.isUsedFor(chunk, table.type().name())) {
            return placedCollections(data, table);
        }
        // HotSpot dates some events, such as the samples of old objects, before the recording. Its span ignores them.
        boolean mayEndEarlier = !chunk.openJ9() && !chunk.legacy();
        long earliest = mayEndEarlier ? Long.MIN_VALUE : recorded.startNanos();
        if (table.start(0) >= earliest && table.lastEndNanos() <= recorded.endNanos()) {
            return table;
        }
        return kept(table, row -> table.end(row) >= earliest && table.end(row) <= recorded.endNanos());
    }

    private EventTable placedCollections(ChunkData data, EventTable raw) {
        EventTable table = clock.isNanoseconds() ? raw : clock.convert(new CollectorClock.Batch(data.chunk(), raw));
        TimeRange wide = new TimeRange(
                recorded.startNanos() - COLLECTION_SLACK_NANOS, recorded.endNanos() + COLLECTION_SLACK_NANOS);
        return kept(table, row -> data.isPlausible(table.start(row), table.end(row)) && wide.contains(table.end(row)));
    }

    private EventTable kept(EventTable table, IntPredicate isPlaced) {
        long strays = IntStream.range(0, table.size()).filter(isPlaced.negate()).count();
        if (strays == 0) {
            return table;
        }
        straysByType.merge(table.type().name(), strays, Long::sum);
        return table.filtered(isPlaced);
    }

    /** Says what was inferred about the clock, if anything. */
    Optional<String> note() {
        if (clock.isNanoseconds()) {
            return Optional.empty();
        }
        return Optional.of("OpenJ9 timed its collections in ticks of another clock. They are placed at "
                + Units.count(Math.round(1000 / clock.nanosPerTick())) + " MHz, which is inferred.");
    }

    /** Says what was left out, if anything. */
    Optional<Problem> problem(String source) {
        if (straysByType.isEmpty()) {
            return Optional.empty();
        }
        long count = straysByType.values().stream().mapToLong(Long::longValue).sum();
        String types = straysByType.keySet().stream().limit(MOST_TYPES_NAMED).collect(Collectors.joining(", "));
        String more = straysByType.size() > MOST_TYPES_NAMED ? " and others" : "";
        return Optional.of(new Problem(
                source,
                "Left out for a time far outside the recording: " + Units.count(count, "event") + " (" + types + more
                        + ")."));
    }
}
