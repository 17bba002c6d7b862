package contrail.model.threads.waits;

import contrail.model.TimeRange;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether waiters wake just after some events of other threads end. Each such end falls between two wake-ups. For a
 * bystander it falls anywhere between them; for a holder, right before the second. The test needs no model of either.
 *
 * @param trials the ends that were tried
 * @param hits those of them that a wake-up followed at once
 * @param chance the probability that a bystander would do as well
 */
public record WakeTiming(int trials, int hits, double chance) {
    public static final WakeTiming UNTRIED = new WakeTiming(0, 0, 1);

    private static final int MOST_TRIALS = 1000;

    /** An end counts as a hit in this last part of the time between two wake-ups. */
    private static final double HIT_SHARE = 0.2;

    /** How quickly a waiter wakes is not known, so several widths of that last part are tried. */
    private static final List<Double> WIDTHS = List.of(0.003, 0.01, 0.03, 0.1, 0.3);

    /** A waiter that takes longer than this to wake was not woken by that end. */
    private static final long LONGEST_LAG_NANOS = 100_000_000;

    /** Clocks and schedulers are not finer than this, so a shorter lag proves no more. */
    private static final double SHORTEST_LAG_NANOS = 50_000;

    /** After a pause every overdue timer fires at once, which looks like a hand-over. */
    private static final long AFTER_PAUSE_NANOS = 3_000_000;

    /** A holder that waits several times in each hold lets go after only one of them. */
    private static final double LEAST_EXCESS = 0.06;

    private static final int FEW_TRIALS = 3;
    private static final double MOST_CHANCE_OF_FEW = 0.02;
    private static final double MOST_CHANCE = 0.0005;

    public static WakeTiming of(List<WaitsByEnd> waiters, WaitsByEnd events, TimeRange during, PausedTime pauses) {
        int first = events.firstEndingAt(during.startNanos());
        int end = events.firstEndingAt(during.endNanos() + 1);
        DoubleArrayList shares = new DoubleArrayList();
        long lastHitWake = Long.MIN_VALUE;
        for (int i = first; i < end; i += 1 + (end - first) / MOST_TRIALS) {
            long ended = events.end(i);
            TimeRange gap = betweenWakes(waiters, ended);
            if (gap == null || gap.lengthNanos() == 0 || pauses.nanosIn(ended - AFTER_PAUSE_NANOS, ended) > 0) {
                continue;
            }
            double share = shareOf(gap, ended);
            if (share <= HIT_SHARE && gap.endNanos() == lastHitWake && ended - events.end(i - 1) < AFTER_PAUSE_NANOS) {
                // Events that end together before one wake-up are one piece of evidence.
                continue;
            }
            shares.add(share);
            lastHitWake = share <= HIT_SHARE ? gap.endNanos() : lastHitWake;
        }
        return judge(shares.toDoubleArray());
    }

    /** The more suspects are tried, the likelier a coincidence is, so the better the timing must be. */
    public boolean confirms(int suspects) {
        if (trials <= FEW_TRIALS) {
            return trials > 0 && hits == trials && chance * suspects <= MOST_CHANCE_OF_FEW;
        }
        return chance * suspects <= MOST_CHANCE;
    }

    /** Whether the gap's wake-up follows at once on an event that ended at this time. */
    public static boolean isHit(TimeRange gap, long endedNanos) {
        return gap.contains(endedNanos) && shareOf(gap, endedNanos) <= HIT_SHARE;
    }

    /** The stretch around the time from the last wake-up of any of the waiters to the next; null if none waited. */
    public static @Nullable TimeRange betweenWakes(List<WaitsByEnd> waiters, long nanos) {
        long waitingSince = Long.MAX_VALUE;
        long lastWake = Long.MIN_VALUE;
        long nextWake = Long.MAX_VALUE;
        for (WaitsByEnd waits : waiters) {
            TimeRange gap = waits.betweenWakes(nanos);
            int next = waits.firstEndingAt(nanos);
            waitingSince = gap == null ? waitingSince : Math.min(waitingSince, gap.startNanos());
            lastWake = next == 0 ? lastWake : Math.max(lastWake, waits.end(next - 1));
            nextWake = next == waits.size() ? nextWake : Math.min(nextWake, waits.end(next));
        }
        return waitingSince == Long.MAX_VALUE ? null : new TimeRange(Math.max(waitingSince, lastWake), nextWake);
    }

    /** The part of the gap that lies after the end. */
    private static double shareOf(TimeRange gap, long endedNanos) {
        long lag = gap.endNanos() - endedNanos;
        return lag > LONGEST_LAG_NANOS
                ? 1
                : Math.min(1, Math.max((double) lag, SHORTEST_LAG_NANOS) / gap.lengthNanos());
    }

    private static WakeTiming judge(double[] shares) {
        int trials = shares.length;
        int hits =
                (int) Arrays.stream(shares).filter(share -> share <= HIT_SHARE).count();
        if (trials <= FEW_TRIALS) {
            // A bystander's ends would all be as close as the worst of these with this probability.
            return new WakeTiming(
                    trials, hits, Math.pow(Arrays.stream(shares).max().orElse(1), trials));
        }
        WakeTiming best = new WakeTiming(trials, hits, 1);
        for (double width : WIDTHS) {
            int within =
                    (int) Arrays.stream(shares).filter(share -> share <= width).count();
            double chance = WIDTHS.size() * chanceOfAtLeast(within, trials, width);
            if (within >= (width + LEAST_EXCESS) * trials && chance < best.chance) {
                best = new WakeTiming(trials, within, chance);
            }
        }
        return best;
    }

    /** The tail of the binomial distribution. */
    private static double chanceOfAtLeast(int successes, int trials, double probability) {
        double logTerm = trials * Math.log1p(-probability);
        double sum = 0;
        for (int count = 0; count <= trials; count++) {
            sum += count >= successes ? Math.exp(logTerm) : 0;
            logTerm += Math.log((trials - count) / (count + 1.0) * probability / (1 - probability));
        }
        return sum;
    }
}
