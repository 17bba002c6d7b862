package contrail.model.threads.wording;

import contrail.model.ThreadState;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.threads.spans.StateCause;
import contrail.model.threads.waits.Resource;
import java.util.Optional;

/** Says what state a thread is in, and how that is known. */
public final class StateWording {
    private StateWording() {}

    /** As in "waiting for a connection in Pool.borrow" or "running, inferred from samples or CPU load". */
    public static String of(StateCause cause) {
        String what = what(cause) + site(cause).map(site -> " in " + site).orElse("");
        return switch (cause) {
            case StateCause.Waited waited -> what + (waited.fromDumps() ? ", inferred from thread dumps" : "");
            case StateCause.Carrying _ -> what;
            case StateCause.Sampled _ -> what + ", inferred from samples or CPU load";
        };
    }

    /** Short enough for a bar, as in "blocked on Ledger" or "running (inferred)". */
    public static String brief(StateCause cause, boolean inferred) {
        return inferred ? what(cause) + " (inferred)" : what(cause);
    }

    /** For a narrow bar, where "Ledger" says more than "blocked on…". */
    public static String briefest(StateCause cause, boolean inferred) {
        String mark = inferred ? " (inferred)" : "";
        if (cause instanceof StateCause.Waited waited) {
            if (namesResource(waited)) {
                return ResourceWording.label(waited.resource()) + mark;
            } else if (waited.subject() instanceof String subject && waited.state() == ThreadState.BLOCKED) {
                return Names.shortest(subject) + mark;
            } else if (waited.subject() instanceof String subject && waited.state() == ThreadState.IO) {
                return subject.replaceFirst(".*[/\\\\](?=.)", "") + mark;
            }
        }
        return brief(cause, inferred);
    }

    /** The method that names the wait, if a stack shows it. */
    public static Optional<String> site(StateCause cause) {
        return cause instanceof StateCause.Waited waited
                ? Optional.ofNullable(waited.site()).map(Method::shortName)
                : Optional.empty();
    }

    private static String what(StateCause cause) {
        return switch (cause) {
            case StateCause.Waited waited -> waitedFor(waited);
            case StateCause.Sampled _ -> cause.state().phrase();
            case StateCause.Carrying _ -> "carrying a virtual thread";
        };
    }

    /** The class that a thread parks or waits on is mostly the JDK's machinery, so the resource is named instead. */
    private static String waitedFor(StateCause.Waited waited) {
        if (namesResource(waited)) {
            return "waiting for " + ResourceWording.of(waited.resource());
        } else if (waited.resource().type() == Resource.Type.SLEEP) {
            return ThreadState.SLEEPING.phrase();
        }
        boolean actionTells =
                waited.state() == ThreadState.IO || (waited.state() == ThreadState.BLOCKED && waited.subject() != null);
        return actionTells
                ? ActionWording.of(waited.kind(), waited.subject())
                : waited.state().phrase();
    }

    private static boolean namesResource(StateCause.Waited waited) {
        Resource.Type type = waited.resource().type();
        return !waited.idle()
                && waited.state() != ThreadState.IO
                && type != Resource.Type.MONITOR
                && type != Resource.Type.SLEEP;
    }
}
