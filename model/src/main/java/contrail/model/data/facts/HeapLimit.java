package contrail.model.data.facts;

import contrail.model.data.table.Column;

/** The size to which the heap may grow, or {@link Column#ABSENT} if that is not recorded. */
public record HeapLimit(long maxBytes) implements Fact.Timeless {
    public static final HeapLimit NONE = new HeapLimit(Column.ABSENT);

    public static HeapLimit of(Facts facts) {
        return facts.one(HeapLimit.class, NONE);
    }

    public boolean isKnown() {
        return maxBytes > 0;
    }

    @Override
    public boolean isEmpty() {
        return !isKnown();
    }
}
