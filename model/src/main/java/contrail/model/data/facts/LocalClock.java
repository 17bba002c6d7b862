package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import java.time.ZoneId;
import java.util.List;

/** Says that a source's times name no zone, and in which zone they are read. */
public record LocalClock(ZoneId zone) implements Fact<LocalClock> {
    public static final FactKey<LocalClock> KEY = FactKey.fromOne(LocalClock.class, _ -> true);

    @Override
    public FactKey<LocalClock> key() {
        return KEY;
    }

    @Override
    public LocalClock moved(long shiftNanos, int[] threadMap) {
        return this;
    }

    @Override
    public List<EventTable> tables() {
        return List.of();
    }
}
