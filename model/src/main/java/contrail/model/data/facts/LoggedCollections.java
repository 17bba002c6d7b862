package contrail.model.data.facts;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.TableMerge;
import java.util.stream.IntStream;

/** Adds a log's facts to a recording's, so that no collection counts twice and none is lost. */
public final class LoggedCollections {
    private LoggedCollections() {}

    /** The log's facts are on the recording's clock and threads already. */
    public static Facts join(Recording base, Facts log, int threadCount) {
        int[] sameThreads = IntStream.range(0, threadCount).toArray();
        EventTable ours = GarbageCollections.of(base.facts()).table();
        EventTable theirs = GarbageCollections.of(log).table();
        if (ours.size() == 0 || theirs.size() == 0) {
            return base.facts().with(log, 0, sameThreads);
        }
        Facts rest = base.facts().without(GarbageCollections.class).without(Pauses.class);
        if (base.origin().kind() != Origin.Kind.FLIGHT_RECORDING) {
            // A javacore has only the last few collections.
            return (theirs.size() > ours.size() ? rest : base.facts()).with(log, 0, sameThreads);
        }
        // A flight recording knows more about the collections of its time, such as who asked for them.
        TimeRange known = base.watched().union(new TimeRange(ours.start(0), ours.lastEndNanos()));
        rest = rest.plus(new GarbageCollections(continued(ours, theirs, known)));
        for (Pauses.Kind kind : Pauses.Kind.values()) {
            EventTable pauses = continued(Pauses.of(base.facts(), kind), Pauses.of(log, kind), known);
            rest = rest.plus(new Pauses(kind, pauses, pauses.column(Pauses.NAME)));
        }
        return rest.with(log, 0, sameThreads);
    }

    private static EventTable continued(EventTable ours, EventTable theirs, TimeRange known) {
        return TableMerge.ofSources(ours, theirs.filtered(row -> !known.touches(theirs.start(row), theirs.end(row))));
    }
}
