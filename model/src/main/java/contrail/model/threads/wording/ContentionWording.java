package contrail.model.threads.wording;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Origin;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The answer about locks in a sentence, and what the recording cannot show about them. */
public final class ContentionWording {
    /** Goes with the headline, which would otherwise read as if it covered all waiting. */
    public static final String ONLY_MONITORS = "Root causes and their totals count monitors (synchronized) only. "
            + "For waits on other locks, pools, futures and I/O, and who caused them, run: contrail stalls";

    private ContentionWording() {}

    /** A deadlock, or else the costliest stall at a lock. Where that is at monitors with recorded waits, their root cause leads. */
    public static String headline(Scope scope, TextOptions options) {
        List<Deadlock> deadlocks = Deadlock.of(scope);
        if (!deadlocks.isEmpty()) {
            String others = deadlocks.size() > 1 ? " (1 of " + deadlocks.size() + " deadlocks)" : "";
            return LockWording.sentence(deadlocks.getFirst(), scope.recording()) + others + ".";
        }
        Blocking blocking = Blocking.of(scope);
        Optional<Stall> costliest = Stalls.atALockAbove(scope, blocking.totalNanos());
        if (costliest.isPresent()) {
            return new StallWording(Stalls.of(scope), options).verdict(costliest.get());
        }
        return (blocking.rootCauses().isEmpty() ? nothing(scope) : monitors(blocking)) + ".";
    }

    /** A sentence each. */
    public static List<String> limits(Facts facts) {
        Coverage monitors = facts.coverage(Topic.MONITOR_ENTERS);
        List<String> limits = new ArrayList<>();
        if (!monitors.recorded()) {
            limits.add("Monitor waits are not recorded. " + monitors.advice());
        } else if (monitors.thresholdNanos() == Column.ABSENT) {
            limits.add("The threshold for monitor waits is not recorded, so short ones may be missing.");
        } else if (monitors.thresholdNanos() != 0) {
            limits.add(
                    "Monitor waits shorter than " + Units.duration(monitors.thresholdNanos()) + " are not recorded.");
        }
        limits.addAll(monitors.caveats());
        if (!facts.coverage(Topic.PARKS).recorded()) {
            limits.add("Waits for java.util.concurrent locks are not recorded.");
        }
        if (facts.dumps().stream().noneMatch(ThreadDump::complete)) {
            limits.add("There is no thread dump, so a deadlock or a wait that never ended may not show.");
        }
        return limits;
    }

    /** A sentence on the chains of monitors that were not followed to their root, if there are any. */
    public static Optional<String> cutChains(Blocking blocking) {
        long nanos =
                blocking.rootCauses().stream().mapToLong(RootCause::cutNanos).sum();
        if (nanos == 0) {
            return Optional.empty();
        }
        int links = Ownership.of(blocking.scope().recording()).longestChain();
        return Optional.of("Chains of monitors were cut after " + links + " links, so " + Units.duration(nanos)
                + " count for an unknown root cause. The holders of stalls are followed to the end.");
    }

    private static String monitors(Blocking blocking) {
        RootCause first = blocking.rootCauses().getFirst();
        if (!blocking.culprits().isEmpty()) {
            return LockWording.sentence(first, blocking.scope().recording());
        }
        Blocking.MonitorTime worst = blocking.monitors().getFirst();
        return "Threads waited " + Units.duration(blocking.totalNanos()) + " in all for monitors, most for "
                + worst.monitor().label() + " (" + Units.duration(worst.time().totalNanos())
                + "). No one holder is to blame: the largest cause has "
                + Units.percent(first.blockedNanos() / (double) blocking.totalNanos());
    }

    private static String nothing(Scope scope) {
        Coverage coverage = scope.facts().coverage(Topic.MONITOR_ENTERS);
        if (!coverage.recorded()) {
            boolean onlyDump = scope.recording().origin().kind() == Origin.Kind.THREAD_DUMP;
            if (onlyDump && !Stalls.of(scope).all().isEmpty()) {
                return "The thread dump shows threads that wait in the middle of their work, but none for a lock";
            }
            return onlyDump ? "The thread dump shows no thread waiting for a lock" : "Monitor blocking is not recorded";
        }
        String length =
                coverage.thresholdNanos() > 0 ? " of " + Units.duration(coverage.thresholdNanos()) + " or more" : "";
        return "No monitor wait" + length + " was recorded" + (scope.isWhole() ? "" : " in this selection");
    }
}
