package contrail.model.diagnosis.compare;

import contrail.model.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Gives the verdict on figures that stand by themselves, by their variation over time and by their size.
 *
 * @param workFactor how much more work a second holds after than before, for reasons that are no change of these figures
 */
record RateJudge(Sides sides, double workFactor) {
    /** A single freeze varies too much for any test. It counts if it is this many times the other side, and this long. */
    private static final double OVERWHELMING_FACTOR = 10;

    private static final double OVERWHELMING_NANOS = 2e9;

    List<Change> judge(ChangeTopic topic, Tally before, Tally after) {
        return judge(topic, before, after, _ -> Limits.of(topic));
    }

    /** The risk is shared among the names that changed by enough to be tested. */
    List<Change> judge(ChangeTopic topic, Tally before, Tally after, Function<String, Limits> limitsOfName) {
        Set<String> names = new TreeSet<>(before.names());
        names.addAll(after.names());
        long tested = names.stream()
                .filter(name -> Math.max(
                                before.series(name).total() / sides.before().seconds(),
                                after.series(name).total() / sides.after().seconds())
                        >= Limits.of(topic).leastAmount())
                .count();
        List<Change> changes = new ArrayList<>();
        for (String name : names) {
            Cancellation.check();
            Item item = after.item(name).or(() -> before.item(name)).orElseThrow();
            changes.add(judge(topic, item, before.series(name), after.series(name), limitsOfName.apply(name), tested));
        }
        return changes;
    }

    Change judge(ChangeTopic topic, Item item, Series before, Series after, Limits limits, long tested) {
        Estimate earlier = sides.before().rate(before, after.meanWeight()).betweenRuns();
        Estimate later = sides.after().rate(after, before.meanWeight()).betweenRuns();
        return judge(topic, item, earlier, later, limits, tested);
    }

    Change judge(ChangeTopic topic, Item item, Estimate earlier, Estimate later, Limits limits, long tested) {
        double rise = later.value() - earlier.value();
        // The figure must have moved from what it was, and also from what the other amount of work would make it.
        Estimate expected = earlier.times(rise > 0 ? Math.max(1, workFactor) : Math.min(1, workFactor));
        double from = sides.perSecond(expected.value());
        double to = sides.perSecond(later.value());
        boolean real = (to - from) * rise > 0
                && limits.matters(from, to)
                && (isOverwhelming(topic, from, to)
                        || expected.chanceOfDifference(later) * Math.max(1, tested) < Limits.RISK);
        Verdict verdict = real ? Verdict.ofRise(rise) : Verdict.NOISE;
        return Change.between(topic, item, earlier, later, verdict, real && limits.isSerious(from, to));
    }

    private boolean isOverwhelming(ChangeTopic topic, double from, double to) {
        boolean isLostTime = topic == ChangeTopic.STALLS || topic == ChangeTopic.IO || topic == ChangeTopic.PAUSES;
        double seconds = Math.min(sides.before().seconds(), sides.after().seconds());
        return isLostTime
                && Math.max(from, to) >= OVERWHELMING_FACTOR * Math.min(from, to)
                && Math.abs(to - from) * seconds >= OVERWHELMING_NANOS;
    }
}
