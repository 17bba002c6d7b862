package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import java.util.List;

/**
 * The CPU time that the garbage collector's own threads had used when a dump was taken.
 *
 * @param uptimeNanos how long the JVM had run by then
 */
public record CollectorCpu(long timeNanos, long cpuNanos, long uptimeNanos) implements Fact<CollectorCpu> {
    public static final FactKey<CollectorCpu> KEY = FactKey.fromOne(CollectorCpu.class);

    @Override
    public FactKey<CollectorCpu> key() {
        return KEY;
    }

    @Override
    public CollectorCpu moved(long shiftNanos, int[] threadMap) {
        return new CollectorCpu(timeNanos + shiftNanos, cpuNanos, uptimeNanos);
    }

    @Override
    public List<EventTable> tables() {
        return List.of();
    }

    @Override
    public boolean isEmpty() {
        return cpuNanos == 0;
    }
}
