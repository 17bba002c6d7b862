package contrail.model.diagnosis.compare;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Facts;
import java.util.Arrays;

/** One of the two scopes, cut into slices of time. How a figure varies between the slices tells how far to trust it. */
final class Side {
    private static final int FEWEST_SLICES = 5;
    private static final int MOST_SLICES = 20;
    /** Slices should be longer than the bursts that samples come in. */
    private static final long SHORTEST_SLICE_NANOS = 400_000_000;

    private final Scope scope;
    private final TimeRange range;
    private final long sliceNanos;
    private final double[] divisors;
    private final boolean isTotal;

    Side(Scope scope, Per per) {
        this.scope = scope;
        range = scope.recordedRange();
        isTotal = per.isRun();
        divisors = new double[Math.clamp(range.lengthNanos() / SHORTEST_SLICE_NANOS, FEWEST_SLICES, MOST_SLICES)];
        sliceNanos = Math.max(1, range.lengthNanos() / divisors.length);
        Arrays.setAll(
                divisors,
                index -> per.isRun()
                        ? 1.0 / divisors.length
                        : per.between(
                                scope.recording(),
                                slice(index).startNanos(),
                                slice(index).endNanos()));
        int last = divisors.length - 1;
        divisors[last] += per.divisor(scope) - divisor();
    }

    Scope scope() {
        return scope;
    }

    Facts facts() {
        return scope.facts();
    }

    TimeRange range() {
        return range;
    }

    double seconds() {
        return Per.SECOND.divisor(scope);
    }

    double divisor() {
        return Arrays.stream(divisors).sum();
    }

    int slices() {
        return divisors.length;
    }

    TimeRange slice(int index) {
        long start = range.startNanos() + index * sliceNanos;
        return new TimeRange(
                range.clamp(start), index == slices() - 1 ? range.endNanos() : range.clamp(start + sliceNanos));
    }

    int sliceAt(long nanos) {
        return Math.clamp((nanos - range.startNanos()) / sliceNanos, 0, slices() - 1);
    }

    Series series() {
        return new Series(slices());
    }

    /** Adds one event, whose amount is spread evenly over its time. What lies outside the range is left out. */
    void spread(Series series, long startNanos, long endNanos, double amount) {
        double perNano = amount / Math.max(1, endNanos - startNanos);
        for (int index = sliceAt(startNanos); index <= sliceAt(endNanos); index++) {
            series.addUncounted(index, perNano * slice(index).overlapNanos(startNanos, endNanos));
        }
        series.countEvents(1, perNano * range.overlapNanos(startNanos, endNanos));
    }

    /** The series per second or per event. */
    Estimate rate(Series series, double typicalWeight) {
        double counting = series.countingVariance(typicalWeight) / (divisor() * divisor());
        return estimate(series, counting);
    }

    /** Likewise for a series whose sum is measured, and not counted. */
    Estimate exactRate(Series series) {
        return estimate(series, 0);
    }

    /** A run has phases, so how its slices differ says nothing about its total. */
    private Estimate estimate(Series series, double countingVariance) {
        return isTotal
                ? new Estimate(series.total(), countingVariance, slices())
                : Estimate.ofRatio(series.values(), divisors, countingVariance);
    }
}
