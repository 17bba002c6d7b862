package contrail.model.stacks;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.facts.Calls;
import contrail.model.facts.Samples;
import contrail.model.table.EventTable;
import contrail.model.table.Symbols;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** The stacks of a scope added up by path. */
public record CallTree(Measure measure, CallNode root) {
    private static final String NO_STACK = "[no stack recorded]";

    /** A method's own weight, and that of everything under it, in which recursion counts once. */
    public record HotMethod(String name, long self, long total) {}

    public static CallTree of(Scope scope, Measure measure) {
        CallNode root = new CallNode("all", null);
        switch (measure) {
            case BLOCKED ->
                scope.facts()
                        .monitorWaits()
                        .ifPresent(waits ->
                                addStacks(root, scope, waits.table(), row -> scope.clippedNanos(waits.table(), row)));
            case CALLS -> scope.facts().calls().forEach(calls -> addCalls(root, scope, calls));
            default ->
                scope.facts()
                        .samples(Samples.Kind.valueOf(measure.name()))
                        .forEach(samples -> addStacks(root, scope, samples.table(), samples.weight()::get));
        }
        return new CallTree(measure, root.summed());
    }

    /** Starts from the methods that were on top, with their callers below. */
    public CallTree inverted() {
        CallNode inverted = new CallNode(root.name(), null);
        for (CallNode leaf : root.depthFirst()) {
            if (leaf.self() > 0) {
                Cancellation.check();
                CallNode node = inverted;
                for (String name : leaf.path().reversed()) {
                    node = node.child(name);
                }
                node.addSelf(leaf.self());
            }
        }
        return new CallTree(measure, inverted.summed());
    }

    /** Most self weight first. */
    public List<HotMethod> hotMethods() {
        Map<String, long[]> sums = new HashMap<>();
        Object2IntOpenHashMap<String> onPath = new Object2IntOpenHashMap<>();
        Deque<CallNode> path = new ArrayDeque<>();
        for (CallNode node : root.depthFirst()) {
            while (!path.isEmpty() && !path.getFirst().equals(node.parent())) {
                onPath.addTo(path.pop().name(), -1);
            }
            path.push(node);
            boolean outermost = onPath.addTo(node.name(), 1) == 0;
            if (node.parent() != null) {
                long[] sum = sums.computeIfAbsent(node.name(), _ -> new long[2]);
                sum[0] += node.self();
                sum[1] += outermost ? node.total() : 0;
            }
        }
        return sums.entrySet().stream()
                .map(entry -> new HotMethod(entry.getKey(), entry.getValue()[0], entry.getValue()[1]))
                .sorted(Comparator.comparingLong(HotMethod::self)
                        .thenComparingLong(HotMethod::total)
                        .reversed()
                        .thenComparing(HotMethod::name))
                .toList();
    }

    private static void addStacks(CallNode root, Scope scope, EventTable table, IntToLongFunction weightOfRow) {
        Symbols symbols = table.symbols();
        long[] weights = new long[symbols.stackCount()];
        scope.forEachRow(table, row -> weights[table.stack(row)] += Math.max(0, weightOfRow.applyAsLong(row)));
        boolean[] used = new boolean[weights.length];
        for (int stack = weights.length - 1; stack > 0; stack--) {
            used[stack] |= weights[stack] > 0;
            used[symbols.parent(stack)] |= used[stack];
        }
        Map<Integer, String> names = new HashMap<>();
        CallNode[] nodes = new CallNode[weights.length];
        nodes[0] = root;
        for (int stack = 1; stack < weights.length; stack++) {
            if (used[stack]) {
                nodes[stack] = nodes[symbols.parent(stack)].child(names.computeIfAbsent(
                        symbols.methodOf(stack),
                        method -> symbols.method(method).qualifiedName()));
                nodes[stack].addSelf(weights[stack]);
            }
        }
        if (weights[0] > 0) {
            root.child(NO_STACK).addSelf(weights[0]);
        }
    }

    /** Rows of one thread come callers first, so the last call at each depth is the path to the next. */
    private static void addCalls(CallNode root, Scope scope, Calls calls) {
        EventTable table = calls.table();
        Map<Integer, List<CallNode>> paths = new HashMap<>();
        scope.forEachRow(table, row -> {
            List<CallNode> path = paths.computeIfAbsent(table.thread(row), _ -> new ArrayList<>());
            while (path.size() > calls.depth().getInt(row)) {
                path.removeLast();
            }
            CallNode caller = path.isEmpty() ? root : path.getLast();
            path.add(caller.child(table.symbols().text(calls.method().getInt(row), "unknown")));
            path.getLast().addSelf(scope.clippedNanos(table, row));
            caller.addSelf(-scope.clippedNanos(table, row));
        });
    }
}
