package contrail.model.data.facts;

import java.util.HashMap;
import java.util.Map;

/** What the JVM is and what it may use. A value is a {@code String} or a {@code Number}, as its detail's type says. */
public record JvmDetails(Map<JvmDetails.Detail, Object> values) implements Fact {
    public static final JvmDetails NONE = new JvmDetails(Map.of());

    /** A limit of 0 is one that is known not to be set. */
    public enum Detail {
        JAVA_VERSION,
        PROCESS_ID,
        /** Only where there is no {@link JvmStart}, which would also tell runs apart. */
        START,
        OPERATING_SYSTEM,
        PROCESSORS,
        PHYSICAL_MEMORY,
        COLLECTOR,
        INITIAL_HEAP,
        MAX_HEAP,
        MAX_METASPACE,
        MAX_CODE_CACHE,
        CONTAINER,
        CONTAINER_CORES,
        CONTAINER_PERIOD,
        CONTAINER_MEMORY,
        RECORDINGS
    }

    public JvmDetails {
        values = Map.copyOf(values);
    }

    public static JvmDetails of(Facts facts) {
        return facts.one(JvmDetails.class, NONE);
    }

    /** 0 if there is none, or it is not recorded. */
    public double limit(Detail detail) {
        return values.get(detail) instanceof Number number ? number.doubleValue() : 0;
    }

    @Override
    public boolean isEmpty() {
        return values.isEmpty();
    }

    @Override
    public JvmDetails moved(long shiftNanos, int[] threadMap) {
        Map<Detail, Object> moved = new HashMap<>(values);
        moved.computeIfPresent(Detail.START, (_, nanos) -> (Long) nanos + shiftNanos);
        return new JvmDetails(moved);
    }
}
