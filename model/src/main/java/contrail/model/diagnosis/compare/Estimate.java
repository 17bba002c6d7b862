package contrail.model.diagnosis.compare;

import java.util.Arrays;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.descriptive.StatisticalSummary;
import org.hipparchus.stat.descriptive.StatisticalSummaryValues;
import org.hipparchus.stat.inference.TTest;

/**
 * A figure of one run, and how far another run of the same program may be from it.
 *
 * @param variance of the figure itself, not of the slices
 */
record Estimate(double value, double variance, int slices) {
    /** What two runs differ by although each is steady, such as by what was compiled how. A share of the figure. */
    private static final double SPREAD_BETWEEN_RUNS = 0.025;

    private static final double SLICES_WHEN_DRIFTING = 4;
    private static final double UPPER_QUANTILE = 0.975;

    /** The ratio of two sums. Its variance is that of the batch means, and never less than that of counting. */
    static Estimate ofRatio(double[] amounts, double[] divisors, double countingVariance) {
        int slices = amounts.length;
        double divisor = Arrays.stream(divisors).sum();
        double ratio = Arrays.stream(amounts).sum() / divisor;
        double squares = 0;
        for (int slice = 0; slice < slices; slice++) {
            squares += Math.pow(amounts[slice] - ratio * divisors[slice], 2);
        }
        double overTime = squares * slices / (slices - 1) / (divisor * divisor);
        return new Estimate(ratio, Math.max(overTime, countingVariance), slices);
    }

    /** The share that a part has of the part and the rest together. */
    static Estimate ofShare(Series part, Series rest) {
        double[] both = new double[part.values().length];
        Arrays.setAll(both, slice -> part.values()[slice] + rest.values()[slice]);
        double total = part.total() + rest.total();
        double share = part.total() / total;
        double counting = part.countingVariance(rest.meanWeight()) * Math.pow(1 - share, 2)
                + rest.countingVariance(part.meanWeight()) * share * share;
        return ofRatio(part.values(), both, counting / (total * total)).plusSpreadOf(share * (1 - share));
    }

    /** Allows for what two steady runs differ by. */
    Estimate betweenRuns() {
        return plusSpreadOf(value);
    }

    /** For a figure that follows the machine's speed, which drifts too slowly for the slices to average it out. */
    Estimate drifting() {
        return new Estimate(value, variance * Math.max(1, slices / SLICES_WHEN_DRIFTING), slices);
    }

    Estimate times(double factor) {
        return new Estimate(value * factor, variance * factor * factor, slices);
    }

    /** The chance of so large a difference between two runs of one program, by Welch's test. */
    double chanceOfDifference(Estimate other) {
        if (variance + other.variance == 0) {
            return value == other.value ? 1 : 0;
        }
        return new TTest().tTest(summary(), other.summary());
    }

    /** Half the width of the 95% interval of the difference. */
    double uncertaintyOfDifference(Estimate other) {
        TDistribution distribution = new TDistribution(Math.min(slices, other.slices) - 1);
        return distribution.inverseCumulativeProbability(UPPER_QUANTILE) * Math.sqrt(variance + other.variance);
    }

    private Estimate plusSpreadOf(double size) {
        return new Estimate(value, variance + Math.pow(SPREAD_BETWEEN_RUNS * size, 2), slices);
    }

    private StatisticalSummary summary() {
        return new StatisticalSummaryValues(value, variance * slices, slices, Double.NaN, Double.NaN, value * slices);
    }
}
