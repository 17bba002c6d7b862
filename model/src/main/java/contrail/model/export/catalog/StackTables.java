package contrail.model.export.catalog;

import static java.util.Objects.requireNonNull;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stacks that events refer to, whole and frame by frame. */
final class StackTables {
    record UsedStack(long id, List<Frame> frames) {}

    record PlacedFrame(long stackId, int position, Frame frame) {}

    private StackTables() {}

    static Table<UsedStack> stacks(Scope scope, StackIds ids) {
        return Table.derived("stacks", "One row for each distinct stack", () -> used(scope, ids))
                .withNumber("stack_id", "What other tables call it", UsedStack::id)
                .withNumber("depth", "How many frames it has", stack -> stack.frames.size())
                .withFlag("truncated", "Whether its outer frames were cut off", StackTables::isTruncated)
                .withText(
                        "method",
                        "The innermost method",
                        stack -> stack.frames.getFirst().method().qualifiedName())
                .withText("stack", "A line for each frame, innermost first", stack -> Lines.of(stack.frames));
    }

    static Table<PlacedFrame> frames(Scope scope, StackIds ids) {
        return Table.derived(
                        "frames",
                        "One row for each frame of each stack",
                        () -> used(scope, ids).flatMap(StackTables::placed))
                .withNumber("stack_id", "The stack", PlacedFrame::stackId)
                .withNumber("position", "0 for the innermost frame", PlacedFrame::position)
                .withText(
                        "method",
                        "As package.Class.method",
                        row -> row.frame.method().qualifiedName())
                .withText("class", "As package.Class", row -> row.frame.method().className())
                .withNumber("line", "The source line", row -> row.frame.line() > 0 ? row.frame.line() : null);
    }

    private static boolean isTruncated(UsedStack stack) {
        return stack.frames.getLast().method().equals(Method.TRUNCATED);
    }

    private static Stream<PlacedFrame> placed(UsedStack stack) {
        return IntStream.range(0, stack.frames.size())
                .mapToObj(position -> new PlacedFrame(stack.id, position, stack.frames.get(position)));
    }

    private static Stream<UsedStack> used(Scope scope, StackIds ids) {
        Map<Symbols, BitSet> bySymbols = new LinkedHashMap<>();
        List<EventTable> tables = new ArrayList<>(scope.recording().tables());
        tables.addAll(scope.facts().tables());
        for (EventTable table : tables) {
            mark(scope, table, bySymbols.computeIfAbsent(table.symbols(), _ -> new BitSet()));
        }
        // A state that reaches into the range may rest on a sample from outside it.
        for (Samples samples : scope.facts().samples()) {
            mark(
                    scope.with(TimeRange.ALWAYS),
                    samples.table(),
                    requireNonNull(bySymbols.get(samples.table().symbols())));
        }
        for (WaitSource source : WaitIndex.sourcesOf(scope.recording())) {
            BitSet used = bySymbols.computeIfAbsent(source.symbols(), _ -> new BitSet());
            scope.forEachRow(source.table(), row -> used.set(source.stacks().getInt(row)));
        }
        // Two sources of one workspace may hold the same stack.
        Set<Long> given = new HashSet<>();
        Stream<UsedStack> ofEvents = EventTables.chained(
                bySymbols.entrySet().stream().map(entry -> resolved(entry.getKey(), entry.getValue(), ids)));
        Stream<UsedStack> ofDumps = DumpTables.sightings(scope)
                .map(sighting -> sighting.entry().stack())
                .filter(frames -> !frames.isEmpty())
                .map(frames -> new UsedStack(requireNonNull(ids.of(frames)), frames));
        return Stream.concat(ofEvents, ofDumps).filter(stack -> given.add(stack.id));
    }

    private static void mark(Scope scope, EventTable table, BitSet used) {
        scope.forEachRow(table, row -> used.set(table.stack(row)));
        for (Field field : table.type().fields()) {
            if (field.type() == Field.Type.STACK) {
                Column stacks = table.column(field);
                scope.forEachRow(table, row -> used.set(stacks.getInt(row)));
            }
        }
    }

    private static Stream<UsedStack> resolved(Symbols symbols, BitSet used, StackIds ids) {
        return used.stream()
                .filter(stack -> stack != 0)
                .mapToObj(stack -> new UsedStack(requireNonNull(ids.of(symbols, stack)), symbols.frames(stack)));
    }
}
