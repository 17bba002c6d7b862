package contrail.simulation;

import contrail.model.data.facts.Waits;

/** A small executor whose callers wait for their task. They wait for the running tasks while theirs is queued, and then for their own. */
final class Futures {
    private static final class Call {
        long startedAt = -1;
        double[] startMark = {};
        boolean over;
    }

    private final Scenario scenario;
    private final Activity activity;
    private final Truth truth;
    private final Crew executor;

    Futures(Scenario scenario, Activity activity, Truth truth) {
        this.scenario = scenario;
        this.activity = activity;
        this.truth = truth;
        executor = new Crew(scenario.capacity(), scenario, activity, Stacks.IDLE_EXECUTOR);
    }

    void call(int caller, Request kind, long nanos, Runnable then) {
        Clock clock = activity.clock();
        Call call = new Call();
        Runnable resume = park(call, caller, kind, then);
        executor.submit((thread, done) -> {
            if (call.over) {
                // The caller gave up, and cancelled the task.
                done.run();
                return;
            }
            call.startedAt = clock.now();
            call.startMark = truth.mark();
            truth.acquired(kind);
            activity.perform(thread, kind.work(), nanos, kind.holding(), () -> {
                truth.released(kind);
                clock.after(activity.dice().around(Clock.millis(scenario.lagMillis())), resume);
                done.run();
            });
        });
        if (scenario.timeoutMillis() > 0) {
            clock.after(Clock.millis(scenario.timeoutMillis()), resume);
        }
    }

    /** Returns what ends the caller's wait. Only its first run counts. */
    private Runnable park(Call call, int caller, Request kind, Runnable then) {
        long parkedAt = activity.clock().now();
        double[] parkMark = truth.mark();
        return () -> {
            if (call.over) {
                return;
            }
            call.over = true;
            long now = activity.clock().now();
            if (activity.tape()
                    .waited(Waits.Kind.PARK, caller, parkedAt, now, kind.waiting(), Stacks.blocker(scenario))) {
                boolean started = call.startedAt >= 0;
                truth.charge(parkMark, started ? call.startMark : truth.mark());
                truth.charge(kind, started ? now - call.startedAt : 0);
            }
            then.run();
        };
    }
}
