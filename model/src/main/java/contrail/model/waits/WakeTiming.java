package contrail.model.waits;

import contrail.model.TimeRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether waiters wake just after the events of another spot end. Each such end falls between two wake-ups. For a
 * bystander it falls anywhere between them; for a holder, right before the second. The test needs no model of either.
 *
 * @param trials the ends that were tried
 * @param hits those of them that a wake-up followed at once
 * @param chance the probability that a bystander would do as well
 */
public record WakeTiming(int trials, int hits, double chance) {
    public static final WakeTiming UNTRIED = new WakeTiming(0, 0, 1);

    private static final int MOST_TRIALS = 400;

    /** An end counts as a hit in this last part of the time between two wake-ups. */
    private static final double HIT_SHARE = 0.2;

    /** A waiter that takes longer than this to wake was not woken by that end. */
    private static final long LONGEST_LAG_NANOS = 100_000_000;

    /** Clocks and schedulers are not finer than this, so a shorter lag proves no more. */
    private static final double SHORTEST_LAG_NANOS = 50_000;

    /** One coincidence must not outweigh many misses. */
    private static final double LEAST_SHARE = 0.001;

    /** After a pause every overdue timer fires at once, which looks like a hand-over. */
    private static final long AFTER_PAUSE_NANOS = 3_000_000;

    private static final double MOST_CHANCE = 0.02;

    public static WakeTiming of(List<WaitsByEnd> waiters, WaitsByEnd events, TimeRange during, PausedTime pauses) {
        int first = events.firstEndingAt(during.startNanos());
        int end = events.firstEndingAt(during.endNanos() + 1);
        int step = Math.max(1, (end - first) / MOST_TRIALS);
        int trials = 0;
        int hits = 0;
        double surprise = 0;
        long lastWake = Long.MIN_VALUE;
        for (int i = first; i < end; i += step) {
            long ended = events.end(i);
            TimeRange gap = betweenWakes(waiters, ended);
            if (gap == null || gap.lengthNanos() == 0 || pauses.nanosIn(ended - AFTER_PAUSE_NANOS, ended) > 0) {
                continue;
            }
            double share = shareOf(gap, ended);
            // Events that end together before one wake-up are one piece of evidence.
            if (share <= HIT_SHARE && gap.endNanos() == lastWake) {
                continue;
            }
            trials++;
            surprise -= Math.log(Math.max(LEAST_SHARE, share));
            if (share <= HIT_SHARE) {
                hits++;
                lastWake = gap.endNanos();
            }
        }
        return new WakeTiming(trials, hits, chanceOf(surprise, trials));
    }

    /** The more spots are tried, the likelier a coincidence is, so the better the timing must be. */
    public boolean confirms(int spotsTried) {
        return trials > 0 && hits * 2 >= trials && chance * spotsTried <= MOST_CHANCE;
    }

    /** Whether the gap's wake-up follows at once on an event that ended at this time. */
    public static boolean isHit(TimeRange gap, long endedNanos) {
        return gap.contains(endedNanos) && shareOf(gap, endedNanos) <= HIT_SHARE;
    }

    private static double shareOf(TimeRange gap, long endedNanos) {
        long lag = gap.endNanos() - endedNanos;
        return lag > LONGEST_LAG_NANOS ? 1 : Math.min(1, Math.max(lag, SHORTEST_LAG_NANOS) / gap.lengthNanos());
    }

    /** The same for waiters in several spots. */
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

    /** By Fisher's method the surprise has a gamma distribution, whose tail is this sum. */
    private static double chanceOf(double surprise, int trials) {
        double logTerm = -surprise;
        double sum = 0;
        for (int k = 1; k <= trials; k++) {
            sum += Math.exp(logTerm);
            logTerm += Math.log(surprise / k);
        }
        return trials == 0 ? 1 : Math.min(1, sum);
    }
}
