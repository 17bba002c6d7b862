package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import java.util.Comparator;
import java.util.List;

/**
 * An event type that came faster than the JVM was set to record it. Its events are a sample, so counts and totals of them
 * are lower bounds.
 */
public record Throttled(String type, String label, double perSecond) implements Fact.Timeless {

    public static boolean isSample(Facts facts, EventTable table) {
        return facts.all(Throttled.class).stream()
                .anyMatch(throttled -> throttled.type.equals(table.type().name()));
    }

    /** Those of the throttled types that are reads, writes or other waits. */
    public static List<Throttled> waits(Facts facts) {
        return facts.all(Throttled.class).stream()
                .sorted(Comparator.comparing(Throttled::type))
                .filter(throttled -> facts.waits().stream()
                        .anyMatch(waits -> waits.table().type().name().equals(throttled.type)))
                .toList();
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return false;
    }
}
