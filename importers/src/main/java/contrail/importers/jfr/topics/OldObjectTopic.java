package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.TimeRange;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.OldObjects;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.TableBuilder;
import java.util.List;

/** The old objects. The JVM lists them anew at each dump, so one list is chosen and no object counts twice. */
final class OldObjectTopic {
    private static final String TYPE = "jdk.OldObjectSample";
    private static final String NONE_LISTED =
            "The JVM listed none. It lists them only when a recording is dumped or stopped, only after a collection, "
                    + "and with some collectors never. ";

    private OldObjectTopic() {}

    static Coverage extract(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        if (tables.openJ9()) {
            return new EventCoverage(tables, TYPE).unknownToOpenJ9().byData(false);
        } else if (!tables.has(TYPE)) {
            return Coverage.missing((tables.settings().isEnabled(TYPE) ? NONE_LISTED : "") + OldObjects.ADVICE);
        }
        EventTable events = tables.get(TYPE);
        facts.add(listedAt(events, chooseList(events, run.span())));
        return new Coverage(true, 0, OldObjects.ADVICE, List.of());
    }

    /** The last list with paths, unless it misses half of the recording. Then the last of all. */
    private static long chooseList(EventTable events, TimeRange span) {
        Column paths = events.column(OldObjects.PATH);
        long middle = span.startNanos() + span.lengthNanos() / 2;
        for (int row = events.size() - 1; row >= 0 && events.start(row) >= middle; row--) {
            if (paths.get(row) != 0) {
                return events.start(row);
            }
        }
        return events.start(events.size() - 1);
    }

    private static OldObjects listedAt(EventTable events, long nanos) {
        Column allocated = RunTables.numbers(events, "allocationTime");
        Column classes = events.column(OldObjects.CLASS);
        Column paths = events.column(OldObjects.PATH);
        TableBuilder objects = new TableBuilder(OldObjects.TYPE, events.symbols());
        boolean hasPaths = false;
        for (int row = events.firstStartingAt(nanos); row < events.firstStartingAt(nanos + 1); row++) {
            long start = allocated.get(row) > 0 ? Math.min(allocated.get(row), nanos) : nanos;
            objects.add(start, 0, events.thread(row), events.stack(row))
                    .set(OldObjects.CLASS, classes.get(row))
                    .set(OldObjects.AGE, nanos - start)
                    .set(OldObjects.PATH, paths.get(row));
            hasPaths |= paths.get(row) != 0;
        }
        return new OldObjects(objects.build(), hasPaths);
    }
}
