package contrail.model.export.catalog;

import contrail.model.Scope;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Handles;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import java.util.stream.Stream;

/** Traced calls, and the files and sockets that were opened. */
final class TraceTables {
    private TraceTables() {}

    static Table<EventRef> calls(Scope scope) {
        return Table.derived(
                        "calls",
                        "Traced method calls, each counted whole",
                        () -> rows(scope, scope.facts().calls().stream().map(Calls::table)))
                .withTime(EventRef::range)
                .withThread(scope.recording(), EventRef::thread)
                .withText("method", "As package.Class.method", call -> call.text(Calls.METHOD))
                .withNumber("depth", "0 for a call with no traced caller", call -> call.number(Calls.DEPTH))
                .withNumber(
                        "self_nanos",
                        "Its time less that of the calls directly inside",
                        call -> call.number(Calls.SELF))
                .withFlag(
                        "complete",
                        "Whether entry and exit were both traced; if not, it lasted longer",
                        call -> !call.is(Calls.NO_ENTRY) && !call.is(Calls.NO_EXIT))
                .withFlag("threw", "Whether it ended in an exception", call -> call.is(Calls.THREW))
                .withText("arguments", "Its arguments, if traced", call -> call.text(Calls.ARGUMENTS))
                .withText("result", "Its return value, if traced", call -> call.text(Calls.RESULT))
                .withText("exception", "What it threw, if traced", call -> call.text(Calls.EXCEPTION));
    }

    static Table<EventRef> handles(Scope scope) {
        return Table.derived(
                        "handles",
                        "Traced files and sockets, from open to close",
                        () -> rows(scope, scope.facts().handles().stream().map(Handles::table)))
                .withTime(EventRef::range)
                .withThread(scope.recording(), EventRef::thread)
                .withNumber("descriptor", "The system's number for it", handle -> handle.number(Handles.DESCRIPTOR))
                .withText("kind", "file or socket", handle -> handle.text(Handles.KIND))
                .withText("target", "The path or the peer", handle -> handle.text(Handles.TARGET))
                .withText("mode", "How a file was opened", handle -> handle.text(Handles.MODE))
                .withText(
                        "outcome",
                        "closed, not closed by the end, or close not traced",
                        handle -> handle.text(Handles.OUTCOME));
    }

    private static Stream<EventRef> rows(Scope scope, Stream<EventTable> tables) {
        return EventTables.chained(tables.map(table -> scope.events(table).stream()));
    }
}
