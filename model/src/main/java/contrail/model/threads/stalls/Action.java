package contrail.model.threads.stalls;

import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Method;
import org.jspecify.annotations.Nullable;

/** Something that a thread can be doing. */
public sealed interface Action {
    /** The subject is the class of the lock, the path or the peer; null if it is not recorded. */
    record Waiting(Waits.Kind kind, @Nullable String subject) implements Action {}

    /** The VM stopped every thread. */
    record Stopped(Pauses.Kind kind) implements Action {}

    /** A sample found it in this method, whose overloads count as one; null if the sample has no stack. */
    record Running(@Nullable Method method) implements Action {}

    /** A trace shows it inside this method. What it does there, computing or waiting, is not recorded. */
    record InCall(Method method) implements Action {}
}
