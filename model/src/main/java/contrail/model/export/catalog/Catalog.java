package contrail.model.export.catalog;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.schema.Listing;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.topics.memory.AllocationListings;
import contrail.model.topics.memory.CollectionListings;
import contrail.model.topics.memory.Retained;
import contrail.model.topics.waiting.LockListings;
import java.util.ArrayList;
import java.util.List;

/** Lists the tables of a scope. Nothing is analysed until a table's rows are read. */
public final class Catalog {
    private Catalog() {}

    /**
     * The derived tables, and then one for each recorded event type.
     *
     * @param label the value of every row's {@code recording}
     * @param options for the sentences of findings and stalls
     */
    public static List<Table<?>> of(String label, Scope scope, TextOptions options) {
        StackIds stacks = new StackIds(scope.recording());
        Listing<EventRef> collections = CollectionListings.collections(scope);
        Listing<Retained> retained = AllocationListings.retainedColumns();
        List<Table<?>> tables = new ArrayList<>(List.of(
                RunTables.recordings(scope),
                RunTables.threads(scope),
                StateTables.states(scope, stacks),
                WaitTables.waits(scope, stacks),
                WaitTables.waitsFor(scope),
                WaitTables.requests(scope),
                WaitTables.holds(scope),
                StallTables.stalls(scope, options),
                StallTables.causes(scope, options),
                StallTables.findings(scope, options),
                SampleTables.samples(scope, stacks),
                SampleTables.pauses(scope),
                Table.of(
                        "deadlocks",
                        "The rings that dumps show; each list has a line for each thread",
                        LockListings.deadlockColumns(scope),
                        () -> Deadlock.of(scope)),
                Table.of("collections", "Garbage collections", collections, collections::rows),
                Table.of(
                                "old_objects",
                                "The objects that stayed in the heap, by what keeps them",
                                retained,
                                () -> Retained.of(scope))
                        .with(retained, "site", "Where they were allocated")
                        .with(retained, "class", "Their class")
                        .with(retained, "keeper", "The field that keeps them"),
                DumpTables.threads(scope, stacks),
                TraceTables.calls(scope),
                TraceTables.handles(scope),
                RunTables.exports(scope),
                RunTables.reads(scope),
                StackTables.stacks(scope, stacks),
                StackTables.frames(scope, stacks)));
        SafeNames names = new SafeNames();
        tables.forEach(table -> names.table(table.name()));
        for (EventTable events : scope.recording().tables()) {
            tables.add(EventTables.of(names.table(events.type().name()), scope, events, stacks));
        }
        return tables.stream().<Table<?>>map(table -> table.ofRecording(label)).toList();
    }
}
