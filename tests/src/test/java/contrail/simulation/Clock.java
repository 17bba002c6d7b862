package contrail.simulation;

import java.util.Comparator;
import java.util.PriorityQueue;

/** Simulated time in nanoseconds. It stands still during pauses of the VM, which the {@link Tape} puts in. */
final class Clock {
    private record Step(long time, long order, Runnable action) {}

    private final PriorityQueue<Step> steps =
            new PriorityQueue<>(Comparator.comparingLong(Step::time).thenComparingLong(Step::order));
    private long now;
    private long scheduled;

    static long millis(double millis) {
        return Math.round(millis * 1e6);
    }

    long now() {
        return now;
    }

    void after(long nanos, Runnable action) {
        steps.add(new Step(now + nanos, scheduled++, action));
    }

    void runUntil(long end) {
        while (!steps.isEmpty() && steps.element().time() <= end) {
            Step step = steps.remove();
            now = step.time();
            step.action().run();
        }
    }
}
