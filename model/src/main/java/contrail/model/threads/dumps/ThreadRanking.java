package contrail.model.threads.dumps;

import static java.util.Objects.requireNonNull;

import contrail.model.Cancellation;
import contrail.model.ThreadState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The threads of a series in the order that a reader wants them.
 *
 * @param active those that some dump shows at work: first those that most often held others up, ran on the spot or were stalled
 * @param idle the rest, by name
 */
public record ThreadRanking(List<Integer> active, List<Integer> idle) {
    /** Holding a thread up and running on the spot count more than being stalled, so causes stand above their victims. */
    private static final int CULPRIT_WEIGHT = 3;

    private static final class Tally {
        private int trouble;

        private int atWork;
        private boolean included;
    }

    public static ThreadRanking of(SelectedDumps series) {
        Map<Integer, Tally> tallies = new HashMap<>();
        for (DumpCensus census : series.dumps()) {
            Cancellation.check();
            series.threadsIn(census.dump()).forEach(sighting -> count(sighting, tallies));
        }
        Comparator<Integer> mostTroubleFirst = Comparator.<Integer>comparingInt(
                        thread -> -requireNonNull(tallies.get(thread)).trouble)
                .thenComparingInt(thread -> -requireNonNull(tallies.get(thread)).atWork);
        List<Integer> active = new ArrayList<>();
        List<Integer> idle = new ArrayList<>();
        tallies.forEach((thread, tally) -> {
            if (tally.included) {
                (tally.trouble + tally.atWork > 0 ? active : idle).add(thread);
            }
        });
        active.sort(mostTroubleFirst.thenComparing(series.byName()));
        idle.sort(series.byName());
        return new ThreadRanking(List.copyOf(active), List.copyOf(idle));
    }

    private static void count(ThreadSighting sighting, Map<Integer, Tally> tallies) {
        Tally tally = tallies.computeIfAbsent(sighting.thread(), _ -> new Tally());
        tally.included = true;
        tally.atWork += sighting.isIdle() ? 0 : 1;
        tally.trouble += sighting.state().isStalled() ? 1 : 0;
        if (sighting.state() == ThreadState.RUNNING && sighting.sinceDump() < sighting.dump()) {
            tally.trouble += CULPRIT_WEIGHT;
        }
        if (sighting.entry().owner() != 0) {
            tallies.computeIfAbsent(sighting.entry().owner(), _ -> new Tally()).trouble += CULPRIT_WEIGHT;
        }
    }
}
