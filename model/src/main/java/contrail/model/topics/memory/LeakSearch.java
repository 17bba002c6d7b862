package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.OldObjects;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells a leak from a warm-up and from old garbage. The heap after collections must rise to the end, and something
 * must show that the rise is alive: collections of the old objects, or paths from roots to the objects of that time.
 */
final class LeakSearch {
    private static final int FEWEST_COLLECTIONS = 4;
    private static final int FEWEST_OLD_COLLECTIONS = 3;
    private static final int FEWEST_SAMPLES = 3;
    private static final int FEWEST_SAMPLES_AS_PROOF = 8;
    private static final int PARTS_OF_WINDOW = 4;

    private static final long LEAST_BYTES = 8L << 20;
    private static final double LEAST_SHARE_OF_LIMIT = 0.1;

    /** Over this long, growth counts against where it began, however large the heap may get. */
    private static final long LONG_NANOS = TimeUnit.MINUTES.toNanos(10);

    private static final long LEAST_BYTES_WHEN_LONG = 32L << 20;
    private static final long SURGE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long START_UP_NANOS = TimeUnit.MINUTES.toNanos(2);

    /** Serial and Parallel keep up to a quarter of the heap for survivors, so they run out below its limit. */
    private static final double TIGHT_SHARE = 0.7;

    private static final double THRASHING_SHARE = 0.5;

    private final Scope scope;
    private final HeapLimit limit;
    private final HeapReadings readings;

    LeakSearch(Scope scope) {
        this.scope = scope;
        limit = HeapLimit.of(scope.facts());
        readings = HeapReadings.of(scope);
    }

    Optional<Leak> run() {
        if (readings.afterEach().size() < FEWEST_COLLECTIONS) {
            return Optional.empty();
        }
        HeapFloor floor = new HeapFloor(readings.afterEach());
        boolean atLimit = isAtLimit(floor);
        if (!isLarge(floor) || !floor.isGradual() || !(atLimit || lastsToTheEnd(floor))) {
            return Optional.empty();
        }
        if (atLimit && wasASurge()) {
            return Optional.empty();
        }
        if (atLimit || oldCollectionsRise(floor)) {
            return describe(
                    upToLastOldCollection(), atLimit, readings.afterOld().size());
        }
        return pathsProve(floor) ? describe(floor, false, 0) : Optional.empty();
    }

    private boolean isAtLimit(HeapFloor floor) {
        if (readings.afterOld().isEmpty()) {
            return false;
        }
        double alive = filled(readings.afterOld().getLast().bytes());
        return readings.ranOut()
                || (alive >= TIGHT_SHARE && Leak.pausedShare(scope.with(floor.late())) >= THRASHING_SHARE);
    }

    /** A heap that fills within seconds and is mostly free again afterwards held the data of work in progress. */
    private boolean wasASurge() {
        HeapFloor filling = upToLastOldCollection();
        long lowest = MemorySeries.of(scope.recording())
                                        .afterCollection()
                                        .extremes(TimeRange.between(
                                                filling.window().endNanos(),
                                                scope.loggedRange().endNanos()))
                                instanceof TimeSeries.Extremes after
                        && !after.isEmpty()
                ? (long) after.low()
                : filling.endBytes();
        return filling.window().lengthNanos() < SURGE_NANOS && lowest < TIGHT_SHARE * filling.endBytes();
    }

    private boolean isLarge(HeapFloor floor) {
        long growth = floor.growthBytes();
        boolean isLong = floor.window().lengthNanos() >= LONG_NANOS;
        if (isLong && growth >= Math.max(LEAST_BYTES_WHEN_LONG, floor.startBytes() / 4)) {
            return true;
        } else if (!limit.isKnown()) {
            return growth >= Math.max(LEAST_BYTES_WHEN_LONG, floor.startBytes() / 2);
        }
        return growth >= LEAST_BYTES && filled(growth) >= LEAST_SHARE_OF_LIMIT;
    }

    /** A program that has warmed up may fall so quiet that no collection shows the level. */
    private boolean lastsToTheEnd(HeapFloor floor) {
        TimeRange window = floor.window();
        long quietNanos = scope.loggedRange().endNanos() - window.endNanos();
        boolean isBrief = window.lengthNanos() < scope.loggedRange().lengthNanos() / 4;
        return floor.stillRises() && !isBrief && quietNanos <= window.lengthNanos() / 2;
    }

    private boolean oldCollectionsRise(HeapFloor floor) {
        if (readings.afterOld().size() < FEWEST_OLD_COLLECTIONS) {
            return false;
        }
        HeapFloor alive = new HeapFloor(readings.afterOld());
        boolean isRecent = floor.window().endNanos() - alive.window().endNanos()
                <= floor.window().lengthNanos() / 2;
        return isRecent
                && alive.growthBytes() >= floor.growthBytes() / 5
                && alive.isGradual()
                && alive.stillRises()
                && alive.standsOutOfNoise()
                && isLarge(upToLastOldCollection());
    }

    private HeapFloor upToLastOldCollection() {
        long last = readings.afterOld().getLast().nanos();
        return new HeapFloor(readings.afterEach().stream()
                .filter(reading -> reading.nanos() <= last)
                .toList());
    }

    /** One field keeps most of the window's objects, and some from each part of it. A cache drops the older ones. */
    private boolean pathsProve(HeapFloor floor) {
        TimeRange window = floor.window();
        List<OldObject> objects = OldObject.of(scope.with(window));
        Retained suspect = suspectAmong(objects);
        if (suspect == null || suspect.example().keeper() == null) {
            return false;
        }
        long parts = suspect.objects().stream()
                .mapToLong(object -> (object.allocation().start() - window.startNanos())
                        / (window.lengthNanos() / PARTS_OF_WINDOW + 1))
                .distinct()
                .count();
        return parts == PARTS_OF_WINDOW && suspect.samples() >= Math.max(FEWEST_SAMPLES_AS_PROOF, objects.size() / 2);
    }

    private Optional<Leak> describe(HeapFloor floor, boolean atLimit, int oldCollections) {
        List<OldObject> objects = OldObject.of(scope.with(floor.window()));
        Retained suspect = suspectAmong(objects);
        double filled = filled(floor.endBytes());
        boolean hasOneSource = suspect != null
                && (suspect.example().keeper() != null || suspect.example().site() != null);
        if (JvmStart.of(scope.facts()).isWithin(START_UP_NANOS, floor.window().endNanos())
                && !hasOneSource
                && !(filled >= 0.5)) {
            return Optional.empty();
        }
        return Optional.of(new Leak(
                floor.window(),
                floor.startBytes(),
                floor.endBytes(),
                filled,
                atLimit,
                oldCollections,
                objects.size(),
                suspect));
    }

    private @Nullable Retained suspectAmong(List<OldObject> objects) {
        boolean hasPaths = OldObjects.of(scope.facts()).hasPaths();
        List<OldObject> alive = objects.stream()
                .filter(object -> !hasPaths || object.keeper() != null)
                .toList();
        return Retained.groups(alive, LeakSearch::source).stream()
                .findFirst()
                .filter(largest -> largest.samples() >= Math.max(FEWEST_SAMPLES, alive.size() / 3))
                .orElse(null);
    }

    private static Object source(OldObject object) {
        if (object.keeper() != null) {
            return object.keeper();
        }
        return object.site() != null ? object.site() : String.valueOf(object.className());
    }

    private double filled(long bytes) {
        return limit.isKnown() ? bytes / (double) limit.maxBytes() : Double.NaN;
    }
}
