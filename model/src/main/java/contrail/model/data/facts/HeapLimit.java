package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import java.util.List;

/** The size to which the heap may grow, or {@link Column#ABSENT} if that is not recorded. */
public record HeapLimit(long maxBytes) implements Fact<HeapLimit> {
    public static final FactKey<HeapLimit> KEY = FactKey.fromOne(HeapLimit.class);
    public static final HeapLimit NONE = new HeapLimit(Column.ABSENT);

    public static HeapLimit of(Facts facts) {
        return facts.one(KEY, NONE);
    }

    public boolean isKnown() {
        return maxBytes > 0;
    }

    @Override
    public boolean isEmpty() {
        return !isKnown();
    }

    @Override
    public FactKey<HeapLimit> key() {
        return KEY;
    }

    @Override
    public HeapLimit moved(long shiftNanos, int[] threadMap) {
        return this;
    }

    @Override
    public List<EventTable> tables() {
        return List.of();
    }
}
