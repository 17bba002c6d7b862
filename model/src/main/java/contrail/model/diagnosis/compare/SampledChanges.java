package contrail.model.diagnosis.compare;

import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ShareJudge.Total;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;

/** CPU time and allocation, by method and in all. */
final class SampledChanges {
    /** Where the machine decides how much CPU time a run gets, its sum must change by this much to mean anything. */
    private static final double FACTOR_WHEN_LIMITED = 3;
    /** Neighbours on the same cores and caches make the same work take more CPU time. */
    static final double FACTOR_WHEN_SHARED = 1.35;
    /** With fewer CPU samples than this, a method that adds a fifth to all the work may not stand out. */
    private static final int AMPLE_SAMPLES = 400;

    private final Sides sides;
    private final OwnPaths paths;
    private final List<Change> changes = new ArrayList<>();
    private boolean onlyShares;
    private double workFactor = 1;
    private boolean enoughData;

    SampledChanges(Sides sides, OwnPaths paths) {
        this.sides = sides;
        this.paths = paths;
        compareCpu();
        if (sides.bothRecorded(Topic.ALLOCATION)) {
            compareAllocation();
        }
    }

    List<Change> changes() {
        return changes;
    }

    /** Where only shares tell, how much more work a second holds after than before; otherwise 1. It is inferred. */
    double workFactor() {
        return workFactor;
    }

    boolean hasEnoughData() {
        return enoughData;
    }

    private void compareCpu() {
        Processor before = new Processor(sides.before());
        Processor after = new Processor(sides.after());
        List<Branch> branches = cpuBranches(before, after);
        Branch sampled = Branch.sum(sides, branches);
        boolean measured = before.isMeasured() && after.isMeasured();
        if (!measured && branches.isEmpty()) {
            return;
        }
        Series earlier = measured ? before.measured() : sampled.before();
        Series later = measured ? after.measured() : sampled.after();
        double factor = factor(earlier, later);
        Pace pace = Pace.of(sides, before, after, factor);
        Limits limits = Limits.of(ChangeTopic.CPU)
                .withFactorOfAtLeast(pace.isOnlyShares() ? FACTOR_WHEN_LIMITED : 1)
                .withFactorOfAtLeast(Processor.isMachineShared(sides) ? FACTOR_WHEN_SHARED : 1);
        Total total = cpuTotal(earlier, later, limits, pace);
        double sampledFactor = factor(sampled.before(), sampled.after());
        long samples =
                Math.round(Math.min(sampled.before().events(), sampled.after().events()));
        enoughData = samples >= Processor.FEWEST_SAMPLES;
        if (samples < AMPLE_SAMPLES && !branches.isEmpty()) {
            sides.warnings()
                    .add("One side has only " + Units.count(samples, "CPU sample")
                            + ", so only large changes of a method stand out. Record for longer to see more.");
        }
        ShareJudge judge = new ShareJudge(sides, ChangeTopic.CPU, branches, pace, total);
        onlyShares = pace.isOnlyShares();
        if (onlyShares && sampledFactor > 0 && Double.isFinite(sampledFactor)) {
            workFactor = factor * judge.restFactor() / sampledFactor;
        }
        add(total.change(), judge.changes());
    }

    private Total cpuTotal(Series before, Series after, Limits limits, Pace pace) {
        Estimate earlier =
                sides.before().rate(before, after.meanWeight()).drifting().betweenRuns();
        Estimate later =
                sides.after().rate(after, before.meanWeight()).drifting().betweenRuns();
        Change change = new RateJudge(sides, 1).judge(ChangeTopic.CPU, Item.ALL, earlier, later, limits, 1);
        return new Total(change, pace.isOnlyShares() ? 1 : earlier.chanceOfDifference(later));
    }

    private List<Branch> cpuBranches(Processor before, Processor after) {
        if (!sides.bothRecorded(Topic.CPU_SAMPLES)) {
            return List.of();
        }
        ToDoubleBiFunction<Side, Samples> scale =
                (side, samples) -> (side.equals(sides.before()) ? before : after).nanosPerSample(samples);
        if (sides.either(side -> side.facts().samples(Samples.Kind.CPU).stream()
                .anyMatch(samples -> scale.applyAsDouble(side, samples) == 0))) {
            sides.notCompared(Topic.CPU_SAMPLES.label(), "neither their period nor the CPU load is recorded");
            return List.of();
        }
        double caught = after.catchFactor(before);
        if (caught != 1) {
            sides.warnings()
                    .add("The sampler caught " + Units.percent(before.sampledShare())
                            + " of the JVM's CPU time before and " + Units.percent(after.sampledShare())
                            + " after, so the methods' times are scaled to match (inferred).");
        }
        // The side whose sampler caught less is scaled up.
        return Branch.read(
                sides,
                Samples.Kind.CPU,
                paths,
                (side, samples) -> scale.applyAsDouble(side, samples)
                        * Math.max(1, side.equals(sides.before()) ? caught : 1 / caught));
    }

    private void compareAllocation() {
        List<Branch> branches = Branch.read(sides, Samples.Kind.ALLOCATION, paths, (_, _) -> 1);
        if (branches.isEmpty()) {
            return;
        }
        Branch all = Branch.sum(sides, branches);
        Limits limits = Limits.of(ChangeTopic.ALLOCATION).withFactorOfAtLeast(onlyShares ? FACTOR_WHEN_LIMITED : 1);
        // Each sample weighs what was allocated since the last, so their sum has no noise of counting.
        Estimate earlier = sides.before().exactRate(all.before());
        Estimate later = sides.after().exactRate(all.after());
        Change total = new RateJudge(sides, workFactor)
                .judge(ChangeTopic.ALLOCATION, Item.ALL, earlier.betweenRuns(), later.betweenRuns(), limits, 1);
        Pace pace = new Pace(onlyShares, Pace.trend(factor(all.before(), all.after()) / workFactor));
        enoughData |= Math.min(all.before().events(), all.after().events()) >= Processor.FEWEST_SAMPLES
                && !sides.bothRecorded(Topic.CPU_SAMPLES);
        add(total, new ShareJudge(sides, ChangeTopic.ALLOCATION, branches, pace, new Total(total, 1)).changes());
    }

    private void add(Change total, List<Change> methods) {
        changes.addAll(methods);
        changes.add(total.behind(methods));
    }

    private double factor(Series before, Series after) {
        return after.total()
                / sides.after().divisor()
                / (before.total() / sides.before().divisor());
    }
}
