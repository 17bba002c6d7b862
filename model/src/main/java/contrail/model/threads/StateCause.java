package contrail.model.threads;

import contrail.model.ThreadState;
import contrail.model.facts.Waits;
import org.jspecify.annotations.Nullable;

/** Why a thread is taken to be in a state. */
public sealed interface StateCause {
    ThreadState state();

    /** A recorded wait. The subject is the class of the lock, the path or the peer; null if it is not recorded. */
    record Waited(Waits.Kind kind, @Nullable String subject) implements StateCause {
        @Override
        public ThreadState state() {
            return kind.state();
        }
    }

    /** Inferred from samples or from the thread's CPU load. */
    record Sampled(ThreadState state) implements StateCause {}

    /** Inferred from thread dumps. */
    record Dumped(ThreadState state) implements StateCause {}
}
