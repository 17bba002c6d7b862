package contrail.simulation;

import java.util.List;
import java.util.SplittableRandom;

/** The distributions that the simulation draws from. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    /** Both bounds can come up. */
    int whole(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Every order of magnitude between the bounds is as likely as any other. */
    double scale(double least, double most) {
        return least * Math.pow(most / least, random.nextDouble());
    }

    /** A latency with this median and a long tail. */
    long around(long nanos) {
        return Math.round(nanos * Math.exp(0.4 * random.nextGaussian()));
    }

    /** The time to the next of independent arrivals. */
    long gap(long meanNanos) {
        return Math.round(meanNanos * random.nextExponential());
    }
}
