package contrail.model.diagnosis.compare;

import static java.util.Objects.requireNonNull;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.Key;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.schema.ComparedListing;
import contrail.model.schema.Listing;
import contrail.model.topics.stacks.FrameNames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A selection with its baseline and the unit of their figures.
 *
 * @param baseline as the user chose it; analyses take {@link #before}
 */
public record ComparedScopes(Scope baseline, Scope after, Per per) {
    /** The baseline, narrowed to the pools of the selected threads unless it has threads of its own. May look at every thread. */
    public Scope before() {
        if (after.threads().isAll() || !baseline.threads().isAll()) {
            return baseline;
        }
        return baseline.with(counterparts(after, baseline.recording()));
    }

    /** Whether the baseline is the selection itself, so that there is nothing to compare yet. */
    public boolean isSame() {
        return baseline.recording().equals(after.recording())
                && baseline.recordedRange().equals(after.recordedRange())
                && (baseline.threads().isAll() || baseline.threads().equals(after.threads()));
    }

    /** What moves the baseline's start to that of the selection. A whole recording goes to the start of the other. */
    public long shiftNanos() {
        TimeRange target = baseline.isWholeTime() ? after.recording().span() : after.recordedRange();
        return target.startNanos() - baseline.recordedRange().startNanos();
    }

    public Comparison comparison() {
        return Comparison.of(before(), after, per);
    }

    /** Lists both sides, and compares them by the listing's main figure. */
    public <T> ComparedListing<T> listing(Function<Scope, Listing<T>> maker) {
        return listing(maker.apply(before()), maker.apply(after));
    }

    /** The listings are those of {@link #before} and {@link #after}. */
    public <T> ComparedListing<T> listing(Listing<T> old, Listing<T> now) {
        Topic topic = requireNonNull(now.mainFigure()).topic();
        return ComparedListing.of(
                side(baseline.recording(), old, unitsBefore(topic, !old.rows().isEmpty())),
                side(after.recording(), now, unitsAfter(topic, !now.rows().isEmpty())));
    }

    /** Like {@link #unitsAfter}. Samples that were taken at another rate count as if they had that of the selection. */
    public double unitsBefore(@Nullable Topic topic, boolean hasFigures) {
        double units = units(baseline, topic, hasFigures);
        if (topic == Topic.CPU_SAMPLES) {
            return units * Processor.samplesBeforePerSampleAfter(before(), after);
        }
        long old = wallPeriod(baseline);
        long now = wallPeriod(after);
        return topic == Topic.WALL_SAMPLES && old > 0 && now > 0 ? units * now / old : units;
    }

    /** What the selection's figures of a topic are divided by. NaN if there are none because it was not recorded. */
    public double unitsAfter(@Nullable Topic topic, boolean hasFigures) {
        return units(after, topic, hasFigures);
    }

    private double units(Scope scope, @Nullable Topic topic, boolean hasFigures) {
        boolean isKnown =
                hasFigures || topic == null || scope.facts().coverage(topic).recorded();
        return isKnown ? per.divisor(scope) : Double.NaN;
    }

    /** Zero if it is not known. */
    private static long wallPeriod(Scope scope) {
        return scope.facts().samples(Samples.Kind.WALL).stream()
                .mapToLong(Samples::periodNanos)
                .findFirst()
                .orElse(0);
    }

    private static <T> ComparedListing.Side<T> side(Recording recording, Listing<T> listing, double units) {
        boolean isOfThreads = !listing.rows().isEmpty()
                && listing.rowKey().apply(listing.rows().getFirst()) instanceof Key.OfThread;
        Map<Key, String> pools = isOfThreads ? poolsByKey(recording) : Map.of();
        return new ComparedListing.Side<>(listing, units, key -> matchKey(key, pools));
    }

    /** Ids and addresses differ from run to run. */
    private static Key matchKey(Key key, Map<Key, String> pools) {
        return switch (key) {
            case Key.OfThread thread -> Key.named(pools.get(thread));
            case Key.OfMonitor monitor -> Key.named(monitor.className());
            case Key.Named named ->
                new Key.Named(
                        named.names().stream().map(ComparedScopes::stableName).toList());
            case Key.OfEvent _, Key.OfTime _ -> key;
        };
    }

    /** A name may be that of a file, a peer or a method. */
    private static String stableName(String name) {
        boolean isPath = name.startsWith("/") || name.startsWith(":\\", 1);
        return isPath ? StableNames.path(name) : FrameNames.of(StableNames.peer(name));
    }

    /**
     * The threads of another recording that stand for the selected ones. A whole pool stands for a whole pool. Of a
     * part of one, as many threads are taken, those of the same name first.
     */
    private static ThreadFilter counterparts(Scope selection, Recording other) {
        Recording own = selection.recording();
        if (own.equals(other)) {
            return selection.threads();
        }
        Map<String, List<Integer>> ownPools = byPool(Scope.of(own));
        Map<String, List<Integer>> otherPools = byPool(Scope.of(other));
        IntStream.Builder found = IntStream.builder();
        byPool(selection).forEach((pool, chosen) -> {
            Set<String> names = chosen.stream().map(own::threadName).collect(Collectors.toSet());
            boolean isWhole = chosen.equals(ownPools.get(pool));
            otherPools.getOrDefault(pool, List.of()).stream()
                    .sorted(Comparator.comparing(thread -> !names.contains(other.threadName(thread))))
                    .limit(isWhole ? Long.MAX_VALUE : chosen.size())
                    .forEach(found::add);
        });
        return ThreadFilter.of(found.build());
    }

    /** The pool of each known thread. */
    private static Map<Key, String> poolsByKey(Recording recording) {
        Map<Key, String> pools = new HashMap<>();
        Scope.of(recording)
                .threadIds()
                .forEach(thread -> pools.put(Key.thread(recording, thread), recording.poolName(thread)));
        return pools;
    }

    private static Map<String, List<Integer>> byPool(Scope scope) {
        return scope.threadIds().boxed().collect(Collectors.groupingBy(scope.recording()::poolName));
    }
}
