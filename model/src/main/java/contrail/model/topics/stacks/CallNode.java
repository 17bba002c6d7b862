package contrail.model.topics.stacks;

import contrail.model.Cancellation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A method reached by one path of callers. Overloads share a node. It does not change once its tree is handed out. */
public final class CallNode {
    static final String ROOT_NAME = "all";

    private final String name;
    private final @Nullable CallNode parent;
    private List<CallNode> children = List.of();

    /** Holds the children while the tree grows, once there are two. Most nodes of a deep tree have one. */
    private @Nullable Map<String, CallNode> growing;

    private long total;
    private long self;
    private long offset;

    private CallNode(String name, @Nullable CallNode parent) {
        this.name = name;
        this.parent = parent;
    }

    public static CallNode newRoot() {
        return new CallNode(ROOT_NAME, null);
    }

    public String name() {
        return name;
    }

    public @Nullable CallNode parent() {
        return parent;
    }

    public long total() {
        return total;
    }

    public long self() {
        return self;
    }

    /** The weight of the siblings that come before it. */
    public long offset() {
        return offset;
    }

    /** In order of name. */
    public List<CallNode> children() {
        return children;
    }

    /** The children. Those of equal weight stay in order of name. */
    public List<CallNode> heaviestFirst() {
        return children.stream()
                .sorted(Comparator.comparingLong(CallNode::total).reversed())
                .toList();
    }

    public Optional<CallNode> heaviestChild() {
        return children.stream().max(Comparator.comparingLong(CallNode::total));
    }

    /** The children with at least this weight, in order of name. It takes time by how many there could be, not by all. */
    public List<CallNode> childrenOfAtLeast(long weight) {
        List<CallNode> heavy = new ArrayList<>();
        int index = 0;
        while (index < children.size()) {
            CallNode child = children.get(index);
            if (child.total >= weight) {
                heavy.add(child);
                index++;
            } else {
                // A sibling that both starts and ends within that weight from here is lighter too.
                index = Math.max(index + 1, indexAt(child.offset + weight));
            }
        }
        return heavy;
    }

    /** The names from below the root down to this node. */
    public List<String> path() {
        List<String> path = new ArrayList<>();
        for (CallNode node = this; node.parent != null; node = node.parent) {
            path.add(node.name);
        }
        return List.copyOf(path.reversed());
    }

    /** Follows the path as far as this tree has it. */
    public CallNode descend(List<String> path) {
        CallNode node = this;
        for (String step : path) {
            CallNode child = node.find(step);
            if (child == null) {
                break;
            }
            node = child;
        }
        return node;
    }

    /** The child with this name, or null. */
    public @Nullable CallNode find(String childName) {
        int index =
                Collections.binarySearch(children, new CallNode(childName, null), Comparator.comparing(CallNode::name));
        return index < 0 ? null : children.get(index);
    }

    /** The nodes below this one whose names pass the test, and that have no such node above them. */
    public List<CallNode> outermost(Predicate<String> test) {
        List<CallNode> found = new ArrayList<>();
        Deque<CallNode> pending = new ArrayDeque<>(children);
        while (!pending.isEmpty()) {
            Cancellation.check();
            CallNode node = pending.pop();
            if (test.test(node.name)) {
                found.add(node);
            } else {
                node.children.forEach(pending::push);
            }
        }
        return found;
    }

    /** The child with this name, which is added if it is new. */
    public CallNode child(String childName) {
        if (children.isEmpty()) {
            children = List.of(new CallNode(childName, this));
        }
        CallNode first = children.getFirst();
        if (first.name.equals(childName)) {
            return first;
        }
        if (growing == null) {
            growing = new TreeMap<>(Map.of(first.name, first));
        }
        return growing.computeIfAbsent(childName, _ -> new CallNode(childName, this));
    }

    public void addSelf(long weight) {
        self += weight;
    }

    /** This node and all below it. Each node is followed at once by its whole subtree. */
    public List<CallNode> depthFirst() {
        List<CallNode> order = new ArrayList<>();
        Deque<CallNode> pending = new ArrayDeque<>(List.of(this));
        while (!pending.isEmpty()) {
            Cancellation.check();
            CallNode node = pending.pop();
            order.add(node);
            node.stopGrowing();
            node.children.forEach(pending::push);
        }
        return order;
    }

    /** Works out the totals, once all weights have been added. */
    public CallNode summed() {
        for (CallNode node : depthFirst().reversed()) {
            Cancellation.check();
            for (CallNode child : node.children) {
                child.offset = node.total;
                node.total += child.total;
            }
            node.total += node.self;
        }
        return this;
    }

    private void stopGrowing() {
        if (growing != null) {
            children = List.copyOf(growing.values());
            growing = null;
        }
    }

    /** The last child that starts before this offset. */
    private int indexAt(long wanted) {
        int low = 0;
        int high = children.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (children.get(middle).offset < wanted) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
