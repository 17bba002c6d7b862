package contrail.model.topics.memory;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.Key;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.table.EventRef;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Full collections of one cause that came again and again, and took a noticeable part of the time.
 *
 * @param example the one with the longest pause, among those with a stack if any has one
 */
public record FullCollections(@Nullable String cause, TimeRange window, int count, long pauseNanos, EventRef example) {
    private static final int FEWEST = 3;
    private static final long LEAST_PAUSED_NANOS = 500_000_000;
    private static final double LEAST_SHARE = 0.05;

    /** What a collection was for. */
    public enum Reason {
        HEAP,
        METASPACE,
        CODE_CACHE,
        HUMONGOUS,
        REQUEST;

        static Reason of(@Nullable String cause) {
            if (GarbageCollections.isRequested(cause)) {
                return REQUEST;
            }
            String words = requireNonNullElse(cause, "");
            if (words.startsWith("CodeCache")) {
                return CODE_CACHE;
            } else if (words.contains("Humongous")) {
                return HUMONGOUS;
            }
            return words.startsWith("Metadata") ? METASPACE : HEAP;
        }
    }

    /** Those of the cause that paused longest. */
    public static Optional<FullCollections> in(Scope scope) {
        GarbageCollections all = GarbageCollections.of(scope.facts());
        Map<Key, IntArrayList> byCause = new LinkedHashMap<>();
        all.table().forEachIn(scope.range(), row -> {
            Cancellation.check();
            if (all.extent(row) == GarbageCollections.Extent.FULL && all.pauseNanos(row) > 0) {
                byCause.computeIfAbsent(Key.named(all.cause(row)), _ -> new IntArrayList())
                        .add(row);
            }
        });
        return byCause.values().stream()
                .flatMap(rows -> densest(all, rows).stream())
                .max(Comparator.comparingLong(FullCollections::pauseNanos));
    }

    public Reason reason() {
        return Reason.of(cause);
    }

    private static Optional<FullCollections> densest(GarbageCollections all, IntArrayList rows) {
        PauseBurst burst = PauseBurst.among(all.table(), rows, all::pauseNanos, LEAST_SHARE);
        if (burst.rows().size() < FEWEST || burst.nanos() < LEAST_PAUSED_NANOS) {
            return Optional.empty();
        }
        EventRef example = burst.rows()
                .intStream()
                .mapToObj(row -> new EventRef(all.table(), row))
                .max(Comparator.comparing((EventRef event) -> all.table().stack(event.row()) != 0)
                        .thenComparingLong(event -> all.pauseNanos(event.row())))
                .orElseThrow();
        return Optional.of(new FullCollections(
                all.cause(example.row()), burst.window(), burst.rows().size(), burst.nanos(), example));
    }
}
