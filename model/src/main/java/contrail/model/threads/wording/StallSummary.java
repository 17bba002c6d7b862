package contrail.model.threads.wording;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Origin;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.stalls.Story;
import contrail.model.threads.stalls.VirtualWork;
import contrail.model.threads.waits.WaitSource;
import java.util.ArrayList;
import java.util.List;

/** The answer about all of a scope's stalls, and what the recording cannot show about them. */
public final class StallSummary {
    private static final String DUMP_COMMAND = "jcmd PID Thread.dump_to_file -format=json threads.json";

    public static final String OWNERS_ADVICE = "A dump taken with jstack -l names the owners of such locks.";

    private StallSummary() {}

    public static String headline(Stalls stalls, TextOptions options) {
        Scope scope = stalls.scope();
        List<Deadlock> deadlocks = Deadlock.of(scope);
        if (!deadlocks.isEmpty()) {
            return ContentionWording.headline(scope, options);
        } else if (!stalls.all().isEmpty()) {
            Stall costliest = stalls.all().getFirst();
            Stall lead = Story.of(stalls).stream()
                    .filter(story -> story.stalls().contains(costliest))
                    .map(story -> story.stalls().getFirst())
                    .findFirst()
                    .orElse(costliest);
            return new StallWording(stalls, options).verdict(lead);
        } else if (scope.facts().waits().isEmpty()
                && scope.facts().dumps().isEmpty()
                && !scope.facts().coverage(Topic.MONITOR_ENTERS).recorded()) {
            return "Waits are not recorded.";
        } else if (scope.range().lengthNanos() <= WaitSource.INSTANT_NANOS) {
            return "No recorded wait in the middle of work covers this instant.";
        }
        return "No thread was seen to wait in the middle of its work" + (scope.isWhole() ? "." : " in this selection.");
    }

    /** A sentence each. */
    public static List<String> limits(Scope scope) {
        List<String> limits = new ArrayList<>();
        int unexamined = Stalls.of(scope).unexamined();
        if (unexamined > 0) {
            limits.add("No holder was looked for in " + Units.count(unexamined, "smaller stall")
                    + "; choose their threads or time to have them examined.");
        }
        if (scope.recording().origin().kind() == Origin.Kind.THREAD_DUMP) {
            limits.add(
                    "A thread dump shows one instant, so waiting time is inferred: each dump of a series stands for the time around it.");
            return limits;
        }
        if (VirtualWork.dominates(scope.recording())) {
            limits.add(
                    "Virtual threads do the work, and their waits for locks, pools and futures are not recorded. To see them, run "
                            + dumpCommand(scope) + ".");
        }
        limits.addAll(ThrottleWording.ofWaits(scope.facts()));
        limits.addAll(ContentionWording.limits(scope.facts()));
        return limits;
    }

    /** The command that dumps virtual threads too, on the recording's VM. */
    public static String dumpCommand(Scope scope) {
        return scope.recording().origin().isOpenJ9() ? "jcmd PID Dump.java" : DUMP_COMMAND;
    }
}
