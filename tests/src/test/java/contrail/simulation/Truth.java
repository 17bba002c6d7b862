package contrail.simulation;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Knows who held the resource, and shares each recorded wait equally among the holders of each of its instants. */
final class Truth {
    private final Clock clock;
    private final List<Request> kinds;
    private final int[] holders;
    /** For each kind, how much a wait since the very start would owe to it. */
    private final double[] owed;

    private final double[] blame;
    private int lastReleaser;
    private long updated;

    Truth(Clock clock, List<Request> kinds) {
        this.clock = clock;
        this.kinds = kinds;
        holders = new int[kinds.size()];
        owed = new double[kinds.size()];
        blame = new double[kinds.size()];
    }

    void acquired(Request kind) {
        update();
        holders[kinds.indexOf(kind)]++;
    }

    void released(Request kind) {
        update();
        lastReleaser = kinds.indexOf(kind);
        holders[lastReleaser]--;
    }

    /** The time in which nobody holds the resource, since the next thread is still waking up, goes to the last holder. */
    private void update() {
        long elapsed = clock.now() - updated;
        updated = clock.now();
        int all = Arrays.stream(holders).sum();
        if (all == 0) {
            owed[lastReleaser] += elapsed;
            return;
        }
        for (int i = 0; i < owed.length; i++) {
            owed[i] += elapsed * holders[i] / (double) all;
        }
    }

    /** A reading of the present instant, for {@link #charge}. */
    double[] mark() {
        update();
        return owed.clone();
    }

    void charge(double[] from, double[] to) {
        for (int i = 0; i < blame.length; i++) {
            blame[i] += to[i] - from[i];
        }
    }

    void charge(Request kind, long nanos) {
        blame[kinds.indexOf(kind)] += nanos;
    }

    Map<Request, Double> stalledNanosByHolder() {
        Map<Request, Double> result = new LinkedHashMap<>();
        kinds.forEach(kind -> result.put(kind, blame[kinds.indexOf(kind)]));
        return result;
    }
}
