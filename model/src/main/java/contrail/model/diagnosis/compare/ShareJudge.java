package contrail.model.diagnosis.compare;

import contrail.model.Cancellation;
import contrail.model.data.table.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Finds the methods that explain how two profiles differ. Each is measured against the rest of its run, which a slow machine or
 * a heavier load moves too. The method that explains most is set aside and the rest is looked at again, so that the others do
 * not seem to shrink because one grew.
 */
final class ShareJudge {
    private static final int MOST_ROUNDS = 12;
    private static final double NEARLY_ALL = 0.75;
    /** Shares of the topic's total that a method must add or save to count, and add to be a warning. */
    private static final double LEAST_SHARE = 0.04;

    private static final double SERIOUS_SHARE = 0.08;
    /** A method with less than this share on both sides gets no row. */
    private static final double LISTED_SHARE = 0.001;
    /** A change of which less than this is left once the caller's own time is added has only moved. */
    private static final double LEFT_AFTER_A_MOVE = 0.4;
    /** The rest must have this share to be a yardstick. */
    private static final double LEAST_YARDSTICK = 0.2;

    /** A method that was set aside, with what it has beyond what the rest of its run would make it. */
    private record Explained(Change change, double excess) {}

    private final Sides sides;
    private final ChangeTopic topic;
    private final Limits limits;
    private final Pace pace;
    private final Total total;
    private final double totalAfter;
    private final long tested;
    private final List<Explained> explained = new ArrayList<>();
    private List<Branch> remaining;

    ShareJudge(Sides sides, ChangeTopic topic, List<Branch> branches, Pace pace, Total total) {
        this.total = total;
        this.sides = sides;
        this.topic = topic;
        this.pace = pace;
        limits = Limits.of(topic);
        remaining = branches;
        totalAfter = after(Branch.sum(sides, branches));
        tested = Suspect.in(branches).stream()
                .filter(suspect -> Math.max(suspect.shareBefore(), suspect.shareAfter()) >= LEAST_SHARE)
                .filter(suspect -> Math.min(suspect.shareBefore(), suspect.shareAfter()) <= 1 - LEAST_YARDSTICK)
                .map(Suspect::method)
                .distinct()
                .count();
        int round = 0;
        while (round < MOST_ROUNDS && explainOne()) {
            round++;
        }
        if (total.change().isReal()
                && explained.stream()
                        .noneMatch(one -> one.change.verdict() == total.change().verdict())) {
            explainTotal(total.change());
        }
    }

    /** How many times the methods that did not change have their former figure. It is 1 if there are none. */
    double restFactor() {
        return factor(Branch.sum(sides, remaining));
    }

    /** A change for each method. */
    List<Change> changes() {
        // A method that was renamed, or whose work went to another, costs nothing in the end.
        double net = explained.stream().mapToDouble(Explained::excess).sum();
        boolean costsMore = net >= SERIOUS_SHARE * (totalAfter - net);
        List<Change> changes = new ArrayList<>();
        explained.forEach(one -> changes.add(costsMore ? one.change : one.change.notSerious()));
        Set<String> named = changes.stream().map(Change::name).collect(Collectors.toSet());
        remaining.stream().collect(Collectors.groupingBy(Branch::innermost)).forEach((method, branches) -> {
            Cancellation.check();
            Branch part = Branch.sum(sides, branches);
            if (!named.contains(method.qualifiedName())
                    && Math.max(before(part), after(part)) >= LISTED_SHARE * totalAfter) {
                changes.add(change(method, part, Verdict.NOISE, false));
            }
        });
        return changes;
    }

    private boolean explainOne() {
        Branch all = Branch.sum(sides, remaining);
        List<Suspect> suspects = Suspect.in(remaining).stream()
                .filter(suspect -> isLargeEnough(suspect, before(all), after(all)))
                .filter(suspect -> !isExplained(suspect.method()))
                .toList();
        if (suspects.isEmpty()) {
            return false;
        }
        Suspect suspect = Suspect.among(suspects, remaining, pace);
        Branch part = sum(suspect::covers);
        Branch rest = sum(branch -> !suspect.covers(branch));
        Estimate earlier = Estimate.ofShare(part.before(), rest.before());
        Estimate later = Estimate.ofShare(part.after(), rest.after());
        double excess = excess(part, rest);
        double chance = earlier.chanceOfDifference(later) * Math.max(1, tested);
        double risk = topic == ChangeTopic.CPU && explained.isEmpty() ? Limits.RISK_OF_FIRST_METHOD : Limits.RISK;
        if (chance >= risk && total.chanceTogether(chance, excess / (totalAfter - excess)) >= Limits.RISK) {
            return false;
        }
        Predicate<Branch> withCaller = withCallersOwn(suspect, part);
        if (hasOnlyMoved(withCaller, excess, all)) {
            setAsideAsNoise(withCaller);
            return true;
        }
        boolean serious = sides.perSecond(excess) >= limits.seriousAmount()
                && excess >= SERIOUS_SHARE / 2 * (totalAfter - excess);
        Change change = change(suspect.method(), part, Verdict.ofRise(excess), serious);
        setAside(suspect::covers, new Explained(change, excess));
        return true;
    }

    /** Where the figures mean something by themselves, they must have moved the same way as the share. */
    private boolean isLargeEnough(Suspect suspect, double allBefore, double allAfter) {
        double earlier = suspect.shareBefore() * allBefore;
        double later = suspect.shareAfter() * allAfter;
        double restBefore = allBefore - earlier;
        double restAfter = allAfter - later;
        if (restBefore < LEAST_YARDSTICK * allBefore && restAfter < LEAST_YARDSTICK * allAfter) {
            return false;
        }
        double expected = restBefore > 0 && restAfter > 0 ? earlier * restAfter / restBefore : earlier;
        double excess = later - expected;
        boolean agrees = pace.isOnlyShares() || (later - earlier) / excess >= LEFT_AFTER_A_MOVE;
        return agrees
                && Math.abs(excess) >= LEAST_SHARE * totalAfter
                && limits.matters(sides.perSecond(expected), sides.perSecond(later));
    }

    /** The suspect's samples, and those that lie directly in its main caller or in a method that it calls. */
    private static Predicate<Branch> withCallersOwn(Suspect suspect, Branch part) {
        int caller = part.path().indexOf(suspect.method()) + 1;
        return branch -> suspect.covers(branch)
                || (branch.path().size() > 1 && branch.path().get(1).equals(suspect.method()))
                || (caller < part.path().size()
                        && branch.innermost().equals(part.path().get(caller)));
    }

    /** What is inlined differs from run to run, and moves samples between a method and its caller. */
    private boolean hasOnlyMoved(Predicate<Branch> withCaller, double excess, Branch all) {
        Branch rest = sum(withCaller.negate());
        return after(rest) >= LEAST_YARDSTICK * after(all)
                && before(rest) > 0
                && excess(sum(withCaller), rest) / excess < LEFT_AFTER_A_MOVE;
    }

    private void setAsideAsNoise(Predicate<Branch> moved) {
        remaining.stream()
                .filter(moved)
                .collect(Collectors.groupingBy(Branch::innermost))
                .forEach((method, branches) -> explained.add(
                        new Explained(change(method, Branch.sum(sides, branches), Verdict.NOISE, false), 0)));
        remaining = remaining.stream().filter(moved.negate()).toList();
    }

    /** A method that has nearly all the samples of the busier side has no rest to be measured against, and shares the sum's verdict. */
    private void explainTotal(Change sum) {
        ToDoubleFunction<Branch> busier = sum.verdict() == Verdict.WORSE ? this::after : this::before;
        double nearlyAll = NEARLY_ALL * busier.applyAsDouble(Branch.sum(sides, remaining));
        remaining.stream().collect(Collectors.groupingBy(Branch::innermost)).forEach((method, branches) -> {
            Branch part = Branch.sum(sides, branches);
            boolean hasEnough = part.before().events() + part.after().events() >= Processor.FEWEST_SAMPLES;
            if (hasEnough && busier.applyAsDouble(part) >= nearlyAll && !isExplained(method)) {
                Change change = change(method, part, sum.verdict(), sum.serious());
                if (change.before() == 0 || change.relative() / sum.relative() >= NEARLY_ALL) {
                    setAside(
                            branch -> branch.innermost().equals(method),
                            new Explained(change, change.after() - change.before()));
                }
            }
        });
    }

    private boolean isExplained(Method method) {
        return explained.stream().anyMatch(one -> method.equals(one.change.method()));
    }

    private void setAside(Predicate<Branch> covered, Explained how) {
        explained.add(how);
        remaining = remaining.stream().filter(covered.negate()).toList();
    }

    private Change change(Method method, Branch part, Verdict verdict, boolean serious) {
        Estimate earlier =
                sides.before().rate(part.before(), part.after().meanWeight()).betweenRuns();
        Estimate later =
                sides.after().rate(part.after(), part.before().meanWeight()).betweenRuns();
        Item item = new Item(method.qualifiedName(), method, part.example());
        return Change.between(topic, item, earlier, later, verdict, serious);
    }

    private double excess(Branch part, Branch rest) {
        return after(part) - factor(rest) * before(part);
    }

    private double factor(Branch rest) {
        return before(rest) > 0 && after(rest) > 0 ? after(rest) / before(rest) : 1;
    }

    private Branch sum(Predicate<Branch> chosen) {
        return Branch.sum(sides, remaining.stream().filter(chosen).toList());
    }

    private double before(Branch branch) {
        return branch.before().total() / sides.before().divisor();
    }

    private double after(Branch branch) {
        return branch.after().total() / sides.after().divisor();
    }

    /**
     * The sum of a sampled topic.
     *
     * @param chance that two runs of one program differ by as much
     */
    record Total(Change change, double chance) {
        /** A method must account for this much of the sum's change to borrow from its evidence. */
        private static final double LEAST_PART = 0.4;

        private static final double WEAKEST_HINT = 0.25;

        /**
         * A method's share and the sum are measured apart, so where they agree, two hints may make a proof. This is Fisher's method.
         *
         * @param chanceOfShare that the method's share differs by as much
         * @param effect what the method adds to the sum, as a share of it
         */
        double chanceTogether(double chanceOfShare, double effect) {
            if (chanceOfShare > WEAKEST_HINT || chance > WEAKEST_HINT || !(effect / change.relative() >= LEAST_PART)) {
                return chanceOfShare;
            }
            double product = Math.max(Double.MIN_NORMAL, chanceOfShare * chance);
            return Math.min(chanceOfShare, product * (1 - Math.log(product)));
        }
    }
}
