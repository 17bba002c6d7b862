package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Samples;
import java.util.List;

/** The bytes that some threads allocated in a second, over the whole recording. */
public final class AllocationRate {
    private static final long SHORTEST_STEP_NANOS = 500_000_000;
    private static final int MOST_STEPS = 20_000;

    /** With fewer samples in a step, the plot would show the sampler and not the program. */
    private static final int SAMPLES_PER_STEP = 30;

    private AllocationRate() {}

    /** Each value holds since the one before. The scope's time plays no part. */
    public static TimeSeries of(Scope scope) {
        return scope.with(TimeRange.ALWAYS).cached(AllocationRate.class, AllocationRate::add);
    }

    private static TimeSeries add(Scope scope) {
        List<Samples> all = scope.facts().samples(Samples.Kind.ALLOCATION);
        TimeRange span = scope.recording().span();
        long count = all.stream().mapToLong(samples -> samples.table().size()).sum();
        if (count == 0 || span.lengthNanos() == 0) {
            return TimeSeries.of(0, _ -> 0, _ -> 0);
        }
        long wanted = Math.min(count / SAMPLES_PER_STEP, span.lengthNanos() / SHORTEST_STEP_NANOS);
        int steps = Math.clamp(wanted, 1, MOST_STEPS);
        double stepNanos = span.lengthNanos() / (double) steps;
        double[] rates = new double[steps + 1];
        for (Samples samples : all) {
            scope.forEachRow(samples.table(), row -> {
                long step = (long) ((samples.table().start(row) - span.startNanos()) / stepNanos);
                rates[1 + Math.clamp(step, 0, steps - 1)] += samples.weight().get(row) * 1e9 / stepNanos;
            });
        }
        rates[0] = rates[1];
        return TimeSeries.of(
                rates.length, step -> span.startNanos() + Math.round(step * stepNanos), step -> rates[step]);
    }
}
