package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;

/**
 * Stack samples of one kind. Importers give only sets that may be added up: of two samplers of the same thing, one.
 *
 * @param weight how many samples a row stands for; for allocation, bytes
 * @param state for wall samples, the ordinal of the {@code ThreadState} seen; otherwise unused
 * @param periodNanos the time between two samples of a thread that is sampled without a break; 0 if not recorded
 */
public record Samples(Kind kind, EventTable table, Column weight, Column state, long periodNanos)
        implements Fact.InTable {

    private static final long USUAL_PERIOD_NANOS = 10_000_000;

    public enum Kind {
        /** The thread was on a processor. */
        CPU,
        /** The thread was in native code, running or not. */
        NATIVE,
        /** Taken whatever the thread was doing. */
        WALL,
        ALLOCATION
    }

    /** What a sample stands for: its period, or else the usual one of profilers. */
    public long sampleNanos() {
        return periodNanos > 0 ? periodNanos : USUAL_PERIOD_NANOS;
    }

    @Override
    public Samples moved(long shiftNanos, int[] threadMap) {
        return new Samples(kind, table.moved(shiftNanos, threadMap), weight, state, periodNanos);
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return base.all(Samples.class).stream().anyMatch(other -> other.kind == kind);
    }
}
