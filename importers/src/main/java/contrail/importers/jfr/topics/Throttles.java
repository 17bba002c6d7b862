package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.RunTables;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Throttled;
import contrail.model.data.table.EventTable;
import java.util.stream.IntStream;

/** Finds the event types that ran into their {@code throttle} setting, so that the JVM kept only a sample of them. */
final class Throttles {
    /** The JVM spends its allowance in windows of this length, or of a second where that would be under two events. */
    private static final long WINDOW_NANOS = 200_000_000;

    private static final long SECOND = 1_000_000_000;
    private static final int LEAST_PER_WINDOW = 2;
    /** The JVM aims at its limit by chance, so a throttled window may hold somewhat fewer events. */
    private static final double NEAR_LIMIT = 0.8;

    private Throttles() {}

    /** Samplers have a throttle too, but what they skip is in the weight of the next sample. */
    static void find(RunTables tables, Facts.Builder facts) {
        tables.byName().forEach((type, table) -> {
            if (!type.endsWith("Sample") && isReached(tables, type)) {
                facts.add(new Throttled(
                        type, table.type().label(), tables.settings().perSecond(type, "throttle")));
            }
        });
    }

    static boolean isReached(RunTables tables, String type) {
        double perSecond = tables.settings().perSecond(type, "throttle");
        return perSecond > 0 && reaches(tables.get(type), perSecond);
    }

    private static boolean reaches(EventTable table, double perSecond) {
        long window = Math.max(WINDOW_NANOS, Math.round(LEAST_PER_WINDOW * SECOND / perSecond));
        int nearLimit = (int) Math.ceil(NEAR_LIMIT * perSecond * window / SECOND);
        long[] ends =
                IntStream.range(0, table.size()).mapToLong(table::end).sorted().toArray();
        return IntStream.range(nearLimit - 1, ends.length).anyMatch(i -> ends[i] - ends[i - nearLimit + 1] <= window);
    }
}
