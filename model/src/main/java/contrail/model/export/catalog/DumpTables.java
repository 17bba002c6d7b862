package contrail.model.export.catalog;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.ThreadSighting;
import java.util.stream.Stream;

/** The threads of thread dumps and javacores. */
final class DumpTables {
    private DumpTables() {}

    static Table<ThreadSighting> threads(Scope scope, StackIds stacks) {
        Recording recording = scope.recording();
        return Table.derived("dump_threads", "One row for each thread of each thread dump", () -> sightings(scope))
                .withNumber("dump", "1 for the first dump of its recording", row -> row.dump() + 1)
                .with("start", ColumnType.TIMESTAMPTZ, "When the dump was taken", ThreadSighting::timeNanos)
                .withThread(recording, ThreadSighting::thread)
                .withNumber(
                        "stack_id", "Its stack", row -> stacks.of(row.entry().stack()))
                .withText(
                        "state",
                        "As in thread_states",
                        row -> Table.word(row.entry().state()))
                .withFlag("idle", "Whether the thread was waiting for work", ThreadSighting::isIdle)
                .withFlag(
                        "stalled",
                        "Whether it was waiting in the middle of its work",
                        row -> row.state().isStalled())
                .withText(
                        "lock_class",
                        "The class of what it was waiting for",
                        row -> row.entry().lockClass())
                .withText(
                        "holder",
                        "The thread that held that",
                        row -> Table.nameOf(recording, row.entry().owner()))
                .withNumber(
                        "holder_id",
                        "The holder's thread_id",
                        row -> Table.idOf(row.entry().owner()))
                .withFlag(
                        "holder_inferred",
                        "Whether the holder is deduced",
                        row -> row.entry().owner() == 0
                                ? null
                                : row.entry().extras().ownerInferred())
                .withNumber(
                        "cpu_nanos",
                        "Its CPU time since it started",
                        row -> row.entry().extras().cpuNanos());
    }

    static Stream<ThreadSighting> sightings(Scope scope) {
        SelectedDumps dumps = SelectedDumps.of(scope);
        return dumps.dumps().stream().flatMap(census -> dumps.threadsIn(census.dump()).stream());
    }
}
