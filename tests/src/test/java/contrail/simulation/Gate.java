package contrail.simulation;

import contrail.model.data.facts.Waits;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A lock, semaphore or pool, as the JDK builds them: a release wakes waiters in order, and each tries again when it runs.
 * Unless the gate is fair, a newcomer may have been quicker, and the waiter parks once more.
 */
final class Gate {
    private static final class Waiter {
        final int thread;
        final Request kind;
        final Runnable granted;
        long parkedAt;
        double[] mark = {};
        boolean waking;

        Waiter(int thread, Request kind, Runnable granted) {
            this.thread = thread;
            this.kind = kind;
            this.granted = granted;
        }
    }

    private final Scenario scenario;
    private final Activity activity;
    private final Clock clock;
    private final Truth truth;
    private final Deque<Waiter> queue = new ArrayDeque<>();
    private int free;

    Gate(Scenario scenario, Activity activity, Truth truth) {
        this.scenario = scenario;
        this.activity = activity;
        this.truth = truth;
        clock = activity.clock();
        free = scenario.capacity();
    }

    private int permits(Request kind) {
        return scenario.shared() == Scenario.Shared.READ_WRITE_LOCK && kind.exclusive() ? scenario.capacity() : 1;
    }

    void acquire(int thread, Request kind, Runnable granted, Runnable timedOut) {
        boolean mayPass = queue.isEmpty() || (!scenario.fair() && kind.exclusive());
        if (mayPass && tryTake(kind)) {
            granted.run();
            return;
        }
        Waiter waiter = new Waiter(thread, kind, granted);
        queue.add(waiter);
        park(waiter);
        wakeWaiters();
        if (scenario.timeoutMillis() > 0) {
            clock.after(Clock.millis(scenario.timeoutMillis()), () -> giveUp(waiter, timedOut));
        }
    }

    void release(Request kind) {
        free += permits(kind);
        truth.released(kind);
        wakeWaiters();
    }

    private boolean tryTake(Request kind) {
        if (free < permits(kind)) {
            return false;
        }
        free -= permits(kind);
        truth.acquired(kind);
        return true;
    }

    private void wakeWaiters() {
        int left = free;
        for (Waiter waiter : queue) {
            left -= permits(waiter.kind);
            if (left < 0) {
                return;
            }
            if (!waiter.waking) {
                waiter.waking = true;
                clock.after(activity.dice().around(Clock.millis(scenario.lagMillis())), () -> tryAgain(waiter));
            }
        }
    }

    private void tryAgain(Waiter waiter) {
        unpark(waiter);
        if (tryTake(waiter.kind)) {
            queue.remove(waiter);
            waiter.granted.run();
        } else {
            park(waiter);
        }
    }

    private void giveUp(Waiter waiter, Runnable timedOut) {
        if (!waiter.waking && queue.remove(waiter)) {
            unpark(waiter);
            wakeWaiters();
            timedOut.run();
        }
    }

    private void park(Waiter waiter) {
        waiter.waking = false;
        waiter.parkedAt = clock.now();
        waiter.mark = truth.mark();
    }

    private void unpark(Waiter waiter) {
        if (activity.tape()
                .waited(
                        Waits.Kind.PARK,
                        waiter.thread,
                        waiter.parkedAt,
                        clock.now(),
                        waiter.kind.waiting(),
                        Stacks.blocker(scenario))) {
            truth.charge(waiter.mark, truth.mark());
        }
    }
}
