package contrail.model.threads.waits;

import contrail.model.data.table.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a wait took place, and what it was for.
 *
 * @param site the method that names the wait, such as a pool's {@code getConnection}; null without a stack
 * @param callers the user's own methods on the stack, innermost first
 * @param depth the number of frames outside the JDK; a cut stack counts as very deep
 */
public record WaitPlace(Resource resource, @Nullable Method site, List<Method> callers, int depth, Context context) {
    /** What the known frames, or the lack of a stack, say about the wait. */
    public enum Context {
        IDLE,
        /** The stack has only the JDK's frames, so the thread runs no program's work. */
        ONLY_JDK,
        NO_STACK,
        EVENT_LOOP,
        REQUEST,
        QUERY,
        UNKNOWN
    }

    public @Nullable Method caller() {
        return callers.isEmpty() ? null : callers.getFirst();
    }

    /** The same place for any peer or path. */
    WaitPlace withoutTarget() {
        boolean hasTarget = resource.kind() == StallKind.IO;
        return hasTarget ? new WaitPlace(new Resource(resource.type(), null), site, callers, depth, context) : this;
    }
}
