package contrail.model;

import contrail.fixtures.Constructed;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Waits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Threads take two monitors in one order. At each step the true root cause of every wait is read off the simulation. */
final class MonitorSimulation {
    private static final int NONE = -1;
    private static final int OUTER = 0;
    private static final int INNER = 1;

    /** One thread acts, and then time passes. The choice settles whatever the action leaves open. */
    record Step(int thread, int choice, int nanos) {}

    private final int threads;
    private final boolean ownerAtStart;
    private final TimeRange range;
    private final Constructed constructed = new Constructed();
    private final Map<Integer, Long> truth = new TreeMap<>();
    private final int[] holder = new int[2];
    private final int[] wants;
    private final int[] ownerSeen;
    private final long[] since;
    private long now;

    MonitorSimulation(int threads, boolean ownerAtStart, TimeRange range) {
        this.threads = threads;
        this.ownerAtStart = ownerAtStart;
        this.range = range;
        wants = new int[threads + 1];
        ownerSeen = new int[threads + 1];
        since = new long[threads + 1];
        Arrays.fill(wants, NONE);
        constructed.facts().add(ownerAtStart ? Facts.OwnerRule.OWNER_AT_START : Facts.OwnerRule.LAST_RELEASER);
    }

    /** After the steps, the holders let go one by one, so that every wait ends. */
    Recording run(List<Step> steps) {
        for (Step step : steps) {
            act(step.thread(), step.choice());
            pass(step.nanos());
        }
        while (holder[OUTER] + holder[INNER] > 0) {
            release(holder[INNER] != 0 ? INNER : OUTER, 0);
            pass(1);
        }
        return constructed.build(threads, now);
    }

    Map<Integer, Long> truth() {
        return truth;
    }

    private void act(int thread, int choice) {
        if (wants[thread] != NONE) {
            return;
        }
        if (holder[INNER] == thread) {
            release(INNER, choice);
        } else if (holder[OUTER] != thread) {
            enter(thread, choice % 2);
        } else if (choice % 2 == 0) {
            enter(thread, INNER);
        } else {
            release(OUTER, choice / 2);
        }
    }

    private void enter(int thread, int monitor) {
        if (holder[monitor] == 0) {
            holder[monitor] = thread;
        } else {
            wants[thread] = monitor;
            since[thread] = now;
            ownerSeen[thread] = holder[monitor];
        }
    }

    private void release(int monitor, int choice) {
        int releaser = holder[monitor];
        int[] queue = IntStream.rangeClosed(1, threads)
                .filter(other -> wants[other] == monitor)
                .toArray();
        int next = queue.length == 0 ? 0 : queue[choice % queue.length];
        holder[monitor] = next;
        if (next != 0) {
            constructed.waited(
                    Waits.Kind.MONITOR_ENTER,
                    next,
                    since[next],
                    now,
                    "M" + monitor,
                    ownerAtStart ? ownerSeen[next] : releaser);
            wants[next] = NONE;
        }
    }

    private void pass(int nanos) {
        long overlap = range.overlapNanos(now, now + nanos);
        now += nanos;
        for (int waiter = 1; waiter <= threads; waiter++) {
            int root = waiter;
            while (wants[root] != NONE) {
                root = holder[wants[root]];
            }
            if (root != waiter && overlap > 0) {
                truth.merge(root, overlap, Long::sum);
            }
        }
    }
}
