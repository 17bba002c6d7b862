package contrail.model.threads.waits;

import contrail.model.Scope;
import contrail.model.data.facts.ThreadDump;
import java.util.Optional;

/** Finds the dump that says how a scope's threads stood in the end. */
public final class LastDump {
    private LastDump() {}

    /** The last dump in the range that lists every thread. */
    public static Optional<ThreadDump> of(Scope scope) {
        return scope.facts().dumps().reversed().stream()
                .filter(dump -> dump.complete() && scope.range().contains(dump.timeNanos()))
                .findFirst();
    }
}
