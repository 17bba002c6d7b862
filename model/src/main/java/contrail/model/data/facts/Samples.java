package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import java.util.List;

/**
 * Stack samples of one kind. Importers give only sets that may be added up: of two samplers of the same thing, one.
 *
 * @param weight how many samples a row stands for; for allocation, bytes
 * @param state for wall samples, the ordinal of the {@code ThreadState} seen; otherwise unused
 * @param periodNanos the time between two samples of a thread that is sampled without a break; 0 if not recorded
 */
public record Samples(Kind kind, EventTable table, Column weight, Column state, long periodNanos)
        implements Fact<Samples> {
    public static final FactKey<Samples> KEY = FactKey.fromOnePerKind(Samples.class, Samples::kind);

    public enum Kind {
        /** The thread was on a processor. */
        CPU,
        /** The thread was in native code, running or not. */
        NATIVE,
        /** Taken whatever the thread was doing. */
        WALL,
        ALLOCATION
    }

    @Override
    public FactKey<Samples> key() {
        return KEY;
    }

    @Override
    public Samples moved(long shiftNanos, int[] threadMap) {
        return new Samples(kind, table.moved(shiftNanos, threadMap), weight, state, periodNanos);
    }

    @Override
    public List<EventTable> tables() {
        return List.of(table);
    }
}
