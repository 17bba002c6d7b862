package contrail.model.data.facts;

/**
 * The CPU time that the garbage collector's own threads had used when a dump was taken.
 *
 * @param uptimeNanos how long the JVM had run by then
 */
public record CollectorCpu(long timeNanos, long cpuNanos, long uptimeNanos) implements Fact {

    @Override
    public CollectorCpu moved(long shiftNanos, int[] threadMap) {
        return new CollectorCpu(timeNanos + shiftNanos, cpuNanos, uptimeNanos);
    }

    @Override
    public boolean isEmpty() {
        return cpuNanos == 0;
    }
}
