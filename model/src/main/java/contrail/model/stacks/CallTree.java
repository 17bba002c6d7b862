package contrail.model.stacks;

import contrail.model.Cancellation;
import contrail.model.Names;
import contrail.model.Scope;
import contrail.model.dumps.DumpCensus;
import contrail.model.dumps.SelectedDumps;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The stacks of a scope added up by path. */
public record CallTree(Measure measure, CallNode root) {
    /** A method's own weight, and that of everything under it, in which recursion counts once. */
    public record HotMethod(String name, long self, long total) {}

    /** The tree is shared for as long as anyone holds it. For its methods alone, use {@link HotMethods#of}. */
    public static CallTree of(Scope scope, Measure measure) {
        SharedTree shared = scope.cached(SharedTree.class, measure, _ -> new SharedTree());
        return shared.get(() -> CallTreeBuilder.build(scope, measure));
    }

    /** Counts each thread of the series once in each of these dumps. */
    public static CallTree of(SelectedDumps series, List<DumpCensus> dumps, boolean withIdle) {
        return CallTreeBuilder.build(series, dumps, withIdle);
    }

    /** Starts from the methods that were on top, with their callers below. */
    public CallTree inverted() {
        CallNode invertedRoot = new CallNode(root.name(), null);
        for (CallNode leaf : root.depthFirst()) {
            if (leaf.self() > 0) {
                Cancellation.check();
                CallNode node = invertedRoot;
                for (String name : leaf.path().reversed()) {
                    node = node.child(name);
                }
                node.addSelf(leaf.self());
            }
        }
        return new CallTree(measure, invertedRoot.summed());
    }

    /** The weight of the stacks that have a method whose name contains the text. Each stack counts once. */
    public long weightMatching(String text) {
        long weight = 0;
        Deque<CallNode> pending = new ArrayDeque<>(root.children());
        while (!pending.isEmpty()) {
            Cancellation.check();
            CallNode node = pending.pop();
            if (Names.contains(node.name(), text)) {
                weight += node.total();
            } else {
                pending.addAll(node.children());
            }
        }
        return weight;
    }

    /** Most self weight first. */
    public List<HotMethod> hotMethods() {
        Map<String, MethodSum> sums = new HashMap<>();
        Object2IntOpenHashMap<String> timesOnPath = new Object2IntOpenHashMap<>();
        Deque<CallNode> path = new ArrayDeque<>();
        for (CallNode node : root.depthFirst()) {
            Cancellation.check();
            while (!path.isEmpty() && !path.getFirst().equals(node.parent())) {
                timesOnPath.addTo(path.pop().name(), -1);
            }
            path.push(node);
            boolean outermost = timesOnPath.addTo(node.name(), 1) == 0;
            if (node.parent() != null) {
                MethodSum sum = sums.computeIfAbsent(node.name(), _ -> new MethodSum());
                sum.self += node.self();
                sum.total += outermost ? node.total() : 0;
            }
        }
        return sums.entrySet().stream()
                .map(entry -> new HotMethod(entry.getKey(), entry.getValue().self, entry.getValue().total))
                .sorted(Comparator.comparingLong(HotMethod::self)
                        .thenComparingLong(HotMethod::total)
                        .reversed()
                        .thenComparing(HotMethod::name))
                .toList();
    }

    private static final class MethodSum {
        private long self;
        private long total;
    }
}
