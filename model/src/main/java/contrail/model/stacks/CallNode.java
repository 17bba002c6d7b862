package contrail.model.stacks;

import contrail.model.Cancellation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A method reached by one path of callers. Overloads share a node. It does not change once its tree is handed out. */
public final class CallNode {
    private final String name;
    private final @Nullable CallNode parent;
    private Map<String, CallNode> children = Map.of();
    private long total;
    private long self;

    CallNode(String name, @Nullable CallNode parent) {
        this.name = name;
        this.parent = parent;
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

    /** In order of name. */
    public Collection<CallNode> children() {
        return Collections.unmodifiableCollection(children.values());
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
            CallNode child = node.children.get(step);
            if (child == null) {
                break;
            }
            node = child;
        }
        return node;
    }

    CallNode child(String childName) {
        CallNode child = children.get(childName);
        if (child == null) {
            child = new CallNode(childName, this);
            if (children.isEmpty()) {
                // Most nodes of a deep tree have one child.
                children = Map.of(childName, child);
            } else {
                children = children.size() == 1 ? new TreeMap<>(children) : children;
                children.put(childName, child);
            }
        }
        return child;
    }

    void addSelf(long weight) {
        self += weight;
    }

    /** This node and all below it. Each node is followed at once by its whole subtree. */
    List<CallNode> depthFirst() {
        List<CallNode> order = new ArrayList<>();
        Deque<CallNode> pending = new ArrayDeque<>(List.of(this));
        while (!pending.isEmpty()) {
            Cancellation.check();
            CallNode node = pending.pop();
            order.add(node);
            node.children.values().forEach(pending::push);
        }
        return order;
    }

    /** Works out the totals, once all weights have been added. */
    CallNode summed() {
        for (CallNode node : depthFirst().reversed()) {
            Cancellation.check();
            node.self = Math.max(0, node.self);
            node.total += node.self;
            if (node.parent != null) {
                node.parent.total += node.total;
            }
        }
        return this;
    }
}
