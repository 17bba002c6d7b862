package contrail.model.topics.stacks;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.text.Names;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The stacks of a scope added up by path.
 *
 * @param trail what was done to the stacks first, in words
 */
public record CallTree(Measure measure, CallNode root, List<String> trail) {
    /** A method's own weight, and that of everything under it, in which recursion counts once. */
    public record HotMethod(String name, long self, long total) {}

    /** The tree is shared for as long as anyone holds it. For its methods alone, use {@link HotMethods#of}. */
    public static CallTree of(Scope scope, Measure measure) {
        SharedTree shared = scope.cached(SharedTree.class, measure, _ -> new SharedTree());
        return shared.get(() -> new CallTree(
                measure,
                new StackReader(scope, Split.NONE, StackReader.Listener.NONE)
                        .read(measure)
                        .toTree(),
                List.of()));
    }

    /** Counts each thread of the series once in each of these dumps. */
    public static CallTree of(SelectedDumps series, List<DumpCensus> dumps, boolean withIdle) {
        StackReader reader = new StackReader(series.scope(), Split.NONE, StackReader.Listener.NONE);
        return new CallTree(
                Measure.DUMPS, reader.readDumps(series, dumps, withIdle).toTree(), List.of());
    }

    /** Starts from the methods that were on top, with their callers below. Headings of threads stay first. */
    public CallTree inverted() {
        CallNode invertedRoot = CallNode.newRoot();
        for (CallNode leaf : root.depthFirst()) {
            if (leaf.self() > 0) {
                addPath(invertedRoot, turned(leaf.path()), leaf.self());
            }
        }
        return new CallTree(measure, invertedRoot.summed(), trail);
    }

    /** The path as the inverted tree has it, or the other way round. */
    public static List<String> turned(List<String> path) {
        if (path.isEmpty() || !Split.isHeading(path.getFirst())) {
            return path.reversed();
        }
        return Stream.concat(Stream.of(path.getFirst()), path.subList(1, path.size()).reversed().stream())
                .toList();
    }

    /** The method as the root's only child, and below it who called it. Of a recursion the outermost call counts. */
    public CallTree callersOf(String method) {
        CallNode callers = CallNode.newRoot();
        for (CallNode call : root.outermost(method::equals)) {
            addPath(callers, call.path().reversed(), call.total());
        }
        return new CallTree(measure, callers.summed(), trail);
    }

    /** The method as the root's only child, and below it what it called, from wherever it was called itself. */
    public CallTree calleesOf(String method) {
        record Copy(CallNode from, CallNode under) {}
        CallNode callees = CallNode.newRoot();
        Deque<Copy> pending = new ArrayDeque<>();
        root.outermost(method::equals).forEach(call -> pending.push(new Copy(call, callees)));
        while (!pending.isEmpty()) {
            Cancellation.check();
            Copy next = pending.pop();
            CallNode copy = next.under.child(next.from.name());
            copy.addSelf(next.from.self());
            next.from.children().forEach(child -> pending.push(new Copy(child, copy)));
        }
        return new CallTree(measure, callees.summed(), trail);
    }

    /** Of the outermost nodes whose names pass the test, the one with most weight. */
    public Optional<CallNode> heaviest(Predicate<String> test) {
        return root.outermost(test).stream().max(Comparator.comparingLong(CallNode::total));
    }

    private static void addPath(CallNode top, List<String> path, long weight) {
        Cancellation.check();
        CallNode node = top;
        for (String name : path) {
            node = node.child(name);
        }
        node.addSelf(weight);
    }

    /** The weight of the stacks that have a method whose name contains the text. Each stack counts once. */
    public long weightMatching(String text) {
        return root.outermost(containing(text)).stream()
                .mapToLong(CallNode::total)
                .sum();
    }

    /** A test for the names that hold the text, in any case. It remembers its answers, so it is for one thread. */
    public static Predicate<String> containing(String text) {
        Map<String, Boolean> answers = new HashMap<>();
        return name -> answers.computeIfAbsent(name, _ -> Names.contains(name, text));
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
            if (node.parent() != null && !Split.isHeading(node.name())) {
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

    /**
     * The cache entry of a call tree. A tree of deep stacks can be larger than its recording, so the entry does not keep it
     * alive: it is shared while a view or an analysis holds it, and is built again if it is asked for later.
     */
    private static final class SharedTree {
        private final ReentrantLock building = new ReentrantLock();
        private WeakReference<CallTree> reference = new WeakReference<>(null);

        /** Waits if another thread is building the tree. The wait can be cancelled. */
        CallTree get(Supplier<CallTree> builder) {
            try {
                building.lockInterruptibly();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
            try {
                CallTree tree = reference.get();
                if (tree == null) {
                    tree = builder.get();
                    reference = new WeakReference<>(tree);
                }
                return tree;
            } finally {
                building.unlock();
            }
        }
    }
}
