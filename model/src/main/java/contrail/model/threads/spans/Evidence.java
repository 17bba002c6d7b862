package contrail.model.threads.spans;

import contrail.model.data.facts.Activities;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.facts.Waits;

/** Why a span of a lane has its state. */
public sealed interface Evidence {
    /** The span's row is a row of these waits, which events, traces or dumps show. */
    record Wait(Waits waits) implements Evidence {}

    /** The span's row is the first of the samples that it stands for. */
    record Sampled(Samples samples) implements Evidence {}

    /** The thread's CPU time accounts for nearly all that its recorded waits leave open. The row is the reading. */
    record Load(ThreadLoad load) implements Evidence {}

    /** A virtual thread was mounted on this carrier. The row is the mount. */
    record Mounted(Activities mounts) implements Evidence {}

    default boolean inferred() {
        return !(this instanceof Wait wait) || wait.waits.inferred();
    }
}
