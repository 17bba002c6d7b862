package contrail.model.diagnosis.compare;

import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Both sides of a comparison, and the warnings that its topics leave. */
record Sides(Side before, Side after, Per per, Set<String> warnings) {
    Sides(Scope before, Scope after, Per per) {
        this(new Side(before, per), new Side(after, per), per, new LinkedHashSet<>());
    }

    /** Warns if only one side recorded the topic. */
    boolean bothRecorded(Topic topic) {
        boolean earlier = before.facts().coverage(topic).recorded();
        boolean later = after.facts().coverage(topic).recorded();
        if (earlier != later) {
            notCompared(topic.label(), "recorded only " + (earlier ? "before" : "after"));
        }
        return earlier && later;
    }

    void notCompared(String what, String reason) {
        warnings.add(what + " cannot be compared: " + reason + ".");
    }

    /** The length from which on both sides kept the topic's events. Warns if that drops some of one side's. */
    long commonThresholdNanos(Topic topic) {
        long earlier = Math.max(0, before.facts().coverage(topic).thresholdNanos());
        long later = Math.max(0, after.facts().coverage(topic).thresholdNanos());
        long common = Math.max(earlier, later);
        if (earlier != later) {
            warnings.add(
                    "The thresholds differ, so only waits of " + Units.duration(common) + " or more are compared.");
        }
        return common;
    }

    boolean both(Predicate<Side> test) {
        return test.test(before) && test.test(after);
    }

    boolean either(Predicate<Side> test) {
        return test.test(before) || test.test(after);
    }

    boolean hasAllThreads() {
        return both(side -> side.scope().threads().isAll());
    }

    /** Turns a figure into what it comes to in a second, at the pace of the side after. */
    double perSecond(double figure) {
        return figure * after.divisor() / after.seconds();
    }
}
