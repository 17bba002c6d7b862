package contrail.model.threads.spans;

import static java.util.Objects.requireNonNull;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.threads.waits.WaitIndex;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Says whether a wait or a sample shows a thread that waits for work. The builders of all lanes share it. */
final class IdleEvidence {
    private final WaitIndex index;

    /** By stack id, since reading a stack is slow and samples repeat few of them. */
    private final IdentityHashMap<EventTable, Map<Integer, Boolean>> sampledStacks = new IdentityHashMap<>();

    IdleEvidence(Recording recording) {
        index = WaitIndex.of(recording);
        recording.facts().samples().forEach(samples -> sampledStacks.put(samples.table(), new ConcurrentHashMap<>()));
    }

    boolean isIdle(Waits waits, int row) {
        return index.spotOf(waits.table(), row).isIdle();
    }

    /** Nobody waits for work by blocking on a monitor, whatever the stack. */
    boolean isIdle(Samples samples, int row, ThreadState state) {
        if (state == ThreadState.RUNNING || state == ThreadState.BLOCKED) {
            return false;
        }
        EventTable table = samples.table();
        return requireNonNull(sampledStacks.get(table))
                .computeIfAbsent(
                        table.stack(row), stack -> index.isIdle(table.symbols().frames(stack)));
    }
}
