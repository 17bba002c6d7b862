package contrail.model.catalog;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.table.EventRef;
import contrail.model.waits.Spot;
import contrail.model.waits.WaitIndex;
import contrail.model.waits.WaitSource;
import contrail.model.wording.ResourceWording;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** What threads waited for, in terms that hold for every format. */
final class WaitTables {
    record Wait(WaitSource source, int row) {}

    private WaitTables() {}

    static Table<Wait> waits(Scope scope, StackIds stacks) {
        Function<Wait, Spot> spot = wait -> WaitIndex.of(scope.recording()).spotOf(wait.source.table(), wait.row);
        return Table.derived("waits", "Every wait of a thread, cut to the time asked about", () -> rows(scope))
                .withTime(wait -> clipped(scope, new EventRef(wait.source.table(), wait.row).range()))
                .withThread(scope.recording(), wait -> wait.source.table().thread(wait.row))
                .withNumber(
                        "stack_id",
                        "Its stack",
                        wait -> stacks.of(
                                wait.source.symbols(), wait.source.stacks().getInt(wait.row)))
                .withText(
                        "kind",
                        "monitor_enter, park, sleep, socket_read and so on",
                        wait -> wait.source.waits().kind().name().toLowerCase(Locale.ROOT))
                .withText("subject", "The lock's class, the path or the peer", wait -> wait.source.subject(wait.row))
                .withText(
                        "resource",
                        "What it was for, in words",
                        wait -> ResourceWording.of(spot.apply(wait).place().resource()))
                .withText(
                        "site",
                        "The method that waited",
                        wait -> StallTables.qualified(spot.apply(wait).place().site()))
                .withFlag(
                        "idle",
                        "Whether the thread was waiting for work",
                        wait -> spot.apply(wait).isIdle())
                .withFlag(
                        "inferred",
                        "Whether the wait is deduced, not recorded",
                        wait -> wait.source.waits().inferred());
    }

    static TimeRange clipped(Scope scope, TimeRange range) {
        TimeRange recorded = scope.recordedRange();
        return new TimeRange(recorded.clamp(range.startNanos()), recorded.clamp(range.endNanos()));
    }

    private static Stream<Wait> rows(Scope scope) {
        return EventTables.chained(WaitIndex.of(scope.recording()).sources().stream()
                .map(source -> EventTables.rows(scope, source.table()).map(event -> new Wait(source, event.row()))));
    }
}
