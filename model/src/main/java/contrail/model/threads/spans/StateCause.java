package contrail.model.threads.spans;

import contrail.model.ThreadState;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import org.jspecify.annotations.Nullable;

/** Why a thread is taken to be in a state. */
public sealed interface StateCause {
    ThreadState state();

    /** Whether the thread waited for work. */
    boolean idle();

    default ThreadState shown() {
        return state().orIdle(idle());
    }

    /**
     * A wait.
     *
     * @param subject the class of the lock, the path or the peer; null if it is not recorded
     * @param site the method that names the wait; null without a stack
     */
    record Waited(
            Waits.Kind kind,
            @Nullable String subject,
            Resource resource,
            @Nullable Method site,
            boolean idle,
            boolean fromDumps)
            implements StateCause {
        public static Waited at(WaitSite spot, @Nullable String subject) {
            WaitPlace place = spot.place();
            // Without a peer or a path, only the program's own code tells one transfer from another.
            boolean byCaller = subject == null && place.resource().kind() == StallKind.IO && place.caller() != null;
            return new Waited(
                    spot.source().waits().kind(),
                    subject,
                    place.resource(),
                    byCaller ? place.caller() : place.site(),
                    spot.isIdle(),
                    spot.source().origin() == WaitSource.Origin.DUMPS);
        }

        @Override
        public ThreadState state() {
            return kind.state();
        }
    }

    /** Inferred from samples or from the thread's CPU load. */
    record Sampled(ThreadState state, boolean idle) implements StateCause {}

    /** A virtual thread was mounted on it, and is taken to have run. */
    record Carrying() implements StateCause {
        @Override
        public ThreadState state() {
            return ThreadState.RUNNING;
        }

        @Override
        public boolean idle() {
            return false;
        }
    }
}
