package contrail.model.threads.spans;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** The time of the events that name no thread. They may overlap, so they are added up and have no lane. */
final class UnnamedTime {
    private UnnamedTime() {}

    /** Empty if there is no such time in the scope. */
    static Optional<ThreadTimes> of(Scope scope) {
        if (!scope.threads().isAll()) {
            return Optional.empty();
        }
        long[] nanos = new long[ThreadState.ALL.size()];
        for (Waits waits : scope.facts().waits()) {
            EventTable table = waits.table();
            nanos[waits.kind().state().ordinal()] += rows(scope, table)
                    .mapToLong(row -> scope.clippedNanos(table, row))
                    .sum();
        }
        for (Samples samples : scope.facts().samples(Samples.Kind.CPU)) {
            nanos[ThreadState.RUNNING.ordinal()] += rows(scope, samples.table())
                    .filter(row -> scope.range().contains(samples.table().start(row)))
                    .mapToLong(row -> samples.weight().get(row) * samples.periodNanos())
                    .sum();
        }
        return Arrays.stream(nanos).sum() == 0 ? Optional.empty() : Optional.of(new ThreadTimes(0, nanos));
    }

    private static IntStream rows(Scope scope, EventTable table) {
        RowGroups rows = RowsByThread.of(scope.recording(), table);
        return IntStream.range(0, rows.size(0)).map(index -> rows.row(0, index));
    }
}
