package contrail.model.threads.stalls;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.StepSeries;

/** How many of a scope's threads waited for one monitor, indexed so that a chart costs its pixels and not the waits. */
public final class QueueDepth {
    private QueueDepth() {}

    /** Built once for a monitor and a choice of threads. */
    public static StepSeries of(Scope scope, Monitor monitor) {
        Scope always = scope.with(TimeRange.ALWAYS);
        return always.cached(StepSeries.class, monitor, _ -> {
            StepSeries.Builder depth = new StepSeries.Builder();
            new WaitQueue(always, monitor.id()).sweep(depth::add);
            return depth.build();
        });
    }
}
