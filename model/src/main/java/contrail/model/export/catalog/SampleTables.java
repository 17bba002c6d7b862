package contrail.model.export.catalog;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventRef;
import java.util.stream.Stream;

/** Stack samples and the VM's pauses, whichever events they were recorded in. */
final class SampleTables {
    record Sample(Samples of, EventRef event) {}

    record Pause(Pauses of, EventRef event) {}

    private SampleTables() {}

    static Table<Sample> samples(Scope scope, StackIds stacks) {
        return Table.derived("samples", "Stack samples; add up weight within one kind", () -> samplesOf(scope))
                .with("start", ColumnType.TIMESTAMPTZ, "When it was taken", row -> row.event.start())
                .withThread(scope.recording(), row -> row.event.thread())
                .withNumber("stack_id", "Its stack", row -> stacks.of(row.event))
                .withText("kind", "cpu, native, wall or allocation", row -> Table.word(row.of.kind()))
                .withNumber(
                        "weight",
                        "How many samples it stands for; for allocation, bytes",
                        row -> row.of.weight().get(row.event.row()));
    }

    static Table<Pause> pauses(Scope scope) {
        // A pause stops every thread, so the choice of threads does not apply.
        Scope everyThread = scope.with(ThreadFilter.ALL);
        return Table.derived(
                        "pauses",
                        "When the VM stopped every thread, cut to the time asked about",
                        () -> pausesOf(everyThread))
                .withTime(row -> WaitTables.clipped(scope, row.event.range()))
                .withText("kind", "gc or safepoint", row -> Table.word(row.of.kind()))
                .withText(
                        "name",
                        "The collector's phase, the cause or the VM operation",
                        row -> row.of.table().symbols().text(row.of.name().getInt(row.event.row())));
    }

    private static Stream<Sample> samplesOf(Scope scope) {
        return EventTables.chained(scope.facts().samples().stream()
                .map(samples -> scope.events(samples.table()).stream().map(event -> new Sample(samples, event))));
    }

    private static Stream<Pause> pausesOf(Scope scope) {
        return EventTables.chained(scope.facts().pauses().stream()
                .map(pauses -> scope.events(pauses.table()).stream().map(event -> new Pause(pauses, event))));
    }
}
