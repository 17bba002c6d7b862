package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that the VM's own thread did, with the wait for its safepoint. The recorder's thresholds can drop either.
 *
 * @param event the operation, or the wait if only that is recorded
 * @param nanos how long the operation took, or {@code Column.ABSENT}
 * @param reachNanos how long the threads took to stop, or {@code Column.ABSENT}
 */
public record VmOperation(EventRef event, long nanos, long reachNanos) {
    /** The longest first. */
    public static List<VmOperation> in(Scope scope) {
        return scope.cached(VmOperation.class, VmOperation::find);
    }

    /** Null if only the wait is recorded. */
    public @Nullable String name() {
        return event.text(JvmEvents.OPERATION);
    }

    /** Whether it stopped every thread. */
    public boolean atSafepoint() {
        return nanos == Column.ABSENT || event.is(JvmEvents.AT_SAFEPOINT);
    }

    public long totalNanos() {
        return Math.max(0, nanos) + Math.max(0, reachNanos);
    }

    private static List<VmOperation> find(Scope scope) {
        EventTable waits = JvmEvents.of(scope.facts(), JvmEvents.Kind.SAFEPOINT_WAITS);
        BitSet claimed = new BitSet();
        List<VmOperation> found = new ArrayList<>();
        for (EventRef operation : JvmEvents.in(scope, JvmEvents.Kind.OPERATIONS)) {
            int wait = waits.firstStartingAt(operation.start() + 1) - 1;
            // Several operations can share a safepoint, and only the first has waited for it.
            boolean waited = wait >= 0 && !claimed.get(wait) && belongTogether(new EventRef(waits, wait), operation);
            if (waited) {
                claimed.set(wait);
            }
            found.add(new VmOperation(operation, operation.duration(), waited ? waits.duration(wait) : Column.ABSENT));
        }
        for (EventRef wait : JvmEvents.in(scope, JvmEvents.Kind.SAFEPOINT_WAITS)) {
            if (!claimed.get(wait.row())) {
                found.add(new VmOperation(wait, Column.ABSENT, wait.duration()));
            }
        }
        found.sort(Comparator.comparingLong(VmOperation::totalNanos).reversed());
        return found;
    }

    private static boolean belongTogether(EventRef wait, EventRef operation) {
        return operation.is(JvmEvents.AT_SAFEPOINT)
                && Objects.equals(wait.number(JvmEvents.SAFEPOINT_ID), operation.number(JvmEvents.SAFEPOINT_ID));
    }
}
