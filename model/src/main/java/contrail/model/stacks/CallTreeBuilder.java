package contrail.model.stacks;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.dumps.DumpCensus;
import contrail.model.dumps.SelectedDumps;
import contrail.model.facts.Calls;
import contrail.model.facts.Facts;
import contrail.model.facts.Samples;
import contrail.model.facts.Waits;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.Frame;
import contrail.model.table.Method;
import contrail.model.table.Symbols;
import contrail.model.waits.WaitIndex;
import contrail.model.waits.WaitSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Adds the stacks or traced calls of a scope to a tree. */
final class CallTreeBuilder {
    private static final String NO_STACK = "[no stack recorded]";
    private static final int EMPTY_STACK = 0;

    private final Scope scope;
    private final CallNode root = new CallNode("all", null);

    private CallTreeBuilder(Scope scope) {
        this.scope = scope;
    }

    static CallTree build(Scope scope, Measure measure) {
        CallTreeBuilder builder = new CallTreeBuilder(scope);
        Facts facts = scope.facts();
        switch (measure) {
            case BLOCKED -> facts.monitorWaits().ifPresent(builder::addWaits);
            case STALLED -> builder.addStalls();
            case DUMPS ->
                builder.addDumps(
                        SelectedDumps.of(scope), SelectedDumps.of(scope).dumps(), false);
            case CALLS -> facts.calls().forEach(builder::addCalls);
            case CPU, WALL, ALLOCATION -> measure.samplesIn(facts).forEach(builder::addSamples);
        }
        return new CallTree(measure, builder.root.summed());
    }

    static CallTree build(SelectedDumps series, List<DumpCensus> dumps, boolean withIdle) {
        CallTreeBuilder builder = new CallTreeBuilder(series.scope());
        builder.addDumps(series, dumps, withIdle);
        return new CallTree(Measure.DUMPS, builder.root.summed());
    }

    private void addDumps(SelectedDumps series, List<DumpCensus> dumps, boolean withIdle) {
        Map<Method, String> names = new HashMap<>();
        series.stackCounts(dumps, withIdle).forEach((stack, count) -> {
            Cancellation.check();
            CallNode node = stack.isEmpty() ? root.child(NO_STACK) : root;
            for (Frame frame : stack.reversed()) {
                node = node.child(names.computeIfAbsent(frame.method(), FrameNames::of));
            }
            node.addSelf(count);
        });
    }

    private void addWaits(Waits waits) {
        addStacks(waits.table(), row -> scope.clippedNanos(waits.table(), row));
    }

    /** A pinned thread's time is also in its ordinary wait, and a wait that a dump only glimpsed has no length. */
    private void addStalls() {
        WaitIndex index = WaitIndex.of(scope.recording());
        for (WaitSource source : index.sources()) {
            if (source.origin() == WaitSource.Origin.PINNING) {
                continue;
            }
            EventTable table = source.table();
            addStacks(table, source.stacks(), source.symbols(), row -> {
                boolean counts = table.duration(row) > WaitSource.INSTANT_NANOS
                        && !index.spotOf(table, row).isIdle();
                return counts ? scope.clippedNanos(table, row) : 0;
            });
        }
    }

    private void addSamples(Samples samples) {
        addStacks(samples.table(), samples.weight()::get);
    }

    private void addStacks(EventTable table, IntToLongFunction weightOfRow) {
        addStacks(table, table.stacks(), table.symbols(), weightOfRow);
    }

    /** Sums the rows by stack first, so that each distinct stack is added to the tree once. */
    private void addStacks(EventTable table, Column stacks, Symbols symbols, IntToLongFunction weightOfRow) {
        long[] weights = new long[symbols.stackCount()];
        scope.forEachRow(table, row -> weights[stacks.getInt(row)] += Math.max(0, weightOfRow.applyAsLong(row)));
        boolean[] used = stacksWithWeightBelow(symbols, weights);
        Map<Integer, String> names = new HashMap<>();
        CallNode[] nodes = new CallNode[weights.length];
        nodes[EMPTY_STACK] = root;
        for (int stack = 1; stack < weights.length; stack++) {
            if (used[stack]) {
                Cancellation.check();
                String name =
                        names.computeIfAbsent(symbols.methodOf(stack), method -> FrameNames.of(symbols.method(method)));
                nodes[stack] = nodes[symbols.parent(stack)].child(name);
                nodes[stack].addSelf(weights[stack]);
            }
        }
        if (weights[EMPTY_STACK] > 0) {
            root.child(NO_STACK).addSelf(weights[EMPTY_STACK]);
        }
    }

    /** Marks the stacks that have weight, and their callers. A parent's id is below its children's, so one pass does it. */
    private static boolean[] stacksWithWeightBelow(Symbols symbols, long[] weights) {
        boolean[] used = new boolean[weights.length];
        for (int stack = weights.length - 1; stack > EMPTY_STACK; stack--) {
            if (used[stack] || weights[stack] > 0) {
                Cancellation.check();
                used[stack] = true;
                used[symbols.parent(stack)] = true;
            }
        }
        return used;
    }

    /** Rows of one thread come callers first, so the last call at each depth is the path to the next. */
    private void addCalls(Calls calls) {
        EventTable table = calls.table();
        Map<Integer, String> names = new HashMap<>();
        Map<Integer, List<CallNode>> pathByThread = new HashMap<>();
        scope.forEachRow(table, row -> {
            List<CallNode> path = pathByThread.computeIfAbsent(table.thread(row), _ -> new ArrayList<>());
            while (path.size() > calls.depth().getInt(row)) {
                path.removeLast();
            }
            CallNode caller = path.isEmpty() ? root : path.getLast();
            CallNode callee = caller.child(names.computeIfAbsent(
                    calls.method().getInt(row),
                    text -> FrameNames.of(table.symbols().text(text, "unknown"))));
            path.add(callee);
            long nanos = scope.clippedNanos(table, row);
            callee.addSelf(nanos);
            caller.addSelf(-nanos);
        });
    }
}
