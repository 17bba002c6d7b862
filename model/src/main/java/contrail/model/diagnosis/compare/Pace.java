package contrail.model.diagnosis.compare;

import contrail.model.data.facts.Activities;
import contrail.model.topics.memory.Allocations;
import java.util.stream.Stream;

/**
 * What is known of how the two runs were driven.
 *
 * @param isOnlyShares whether both took what CPU time they could get, so that figures per second follow the machine and only shares tell
 * @param costTrend 1 if the work seems to cost more CPU time than before, -1 if less, and 0 if nothing shows that
 */
record Pace(boolean isOnlyShares, int costTrend) {
    private static final double LEAST_TREND = 1.05;

    static Pace of(Sides sides, Processor before, Processor after, double cpuFactor) {
        boolean limited = Stream.of(before, after).allMatch(one -> one.isSaturated() || one.isMachineFull());
        if (!limited || !sides.per().isSecond()) {
            return new Pace(false, trend(cpuFactor));
        }
        boolean saturated = before.isSaturated() || after.isSaturated();
        sides.warnings()
                .add((saturated
                                ? "Both runs took all the CPU time that they could get"
                                : "The machine was fully busy in both runs")
                        + ", so methods are judged by their shares. Figures per event, such as per request, say more.");
        double workFactor = throughput(sides.after(), sides) / throughput(sides.before(), sides);
        return new Pace(true, trend(saturated || hasOwnEvents(sides) ? cpuFactor / workFactor : cpuFactor));
    }

    static int trend(double factor) {
        if (!Double.isFinite(factor) || (factor < LEAST_TREND && factor > 1 / LEAST_TREND)) {
            return 0;
        }
        return factor > 1 ? 1 : -1;
    }

    /** A sign of the work done in a second: the application's own events, or else the bytes allocated. */
    private static double throughput(Side side, Sides sides) {
        double amount = hasOwnEvents(sides)
                ? ownEvents(side)
                : Allocations.of(side.scope()).totalBytes();
        return amount / side.seconds();
    }

    private static boolean hasOwnEvents(Sides sides) {
        return sides.both(side -> ownEvents(side) > 0);
    }

    private static double ownEvents(Side side) {
        return side.facts().activities().stream()
                .filter(events -> events.kind() == Activities.Kind.APPLICATION)
                .mapToDouble(events -> new Per(events.table().type().name()).divisor(side.scope()))
                .sum();
    }
}
