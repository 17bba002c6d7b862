package contrail.views.pages.blocking;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.wording.LockWording;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.graph.Graph;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A graph in the making: nodes by key, and links that add up the time waited along them. */
final class WaitGraphBuilder {

    private static final int MOST_NAMES_IN_TOOLTIP = 8;
    private static final double DEADLOCK_WEIGHT = 0.4;
    private static final int MOST_DEADLOCK_GROUPS = 40;

    private record Link(NodeKey from, NodeKey to, Graph.Role role) {}

    private record Time(long nanos, long inferredNanos) {
        Time plus(Time other) {
            return new Time(nanos + other.nanos, inferredNanos + other.inferredNanos);
        }
    }

    private final Recording recording;
    private final Set<Integer> deadlocked;
    private final Map<NodeKey, Graph.Vertex> vertices = new LinkedHashMap<>();
    private final Map<Link, Time> links = new LinkedHashMap<>();

    WaitGraphBuilder(Scope scope) {
        recording = scope.recording();
        deadlocked = Deadlock.of(scope).stream()
                .flatMap(deadlock -> deadlock.members().stream())
                .map(ThreadDump.Entry::thread)
                .collect(Collectors.toSet());
    }

    void put(NodeKey key, Graph.Vertex vertex) {
        vertices.put(key, vertex);
    }

    void putIfAbsent(NodeKey key, Supplier<Graph.Vertex> vertex) {
        vertices.computeIfAbsent(key, _ -> vertex.get());
    }

    /** One node for several threads. */
    private Graph.Vertex group(String name, List<Integer> threads) {
        String more = threads.size() > MOST_NAMES_IN_TOOLTIP ? "\n…" : "";
        String names = threads.stream()
                .limit(MOST_NAMES_IN_TOOLTIP)
                .map(recording::threadName)
                .collect(Collectors.joining("\n"));
        return new Graph.Vertex(
                name, Units.count(threads.size(), "thread"), Graph.Role.PLAIN, new Hit(names + more, null));
    }

    void link(NodeKey from, NodeKey to, Graph.Role role, long nanos, long inferredNanos) {
        links.merge(new Link(from, to, role), new Time(nanos, inferredNanos), Time::plus);
    }

    boolean hasNode(NodeKey key) {
        return vertices.containsKey(key);
    }

    /** At an instant, the scope is one nanosecond long, so the times on the edges count threads. */
    Graph build(boolean instant) {
        List<NodeKey> keys = List.copyOf(vertices.keySet());
        List<Graph.Vertex> nodes = List.copyOf(vertices.values());
        long heaviest = links.values().stream().mapToLong(Time::nanos).max().orElse(0);
        List<Graph.Edge> edges = new ArrayList<>();
        links.forEach((link, time) -> {
            int from = keys.indexOf(link.from);
            int to = keys.indexOf(link.to);
            String amount = amount(time, instant);
            double weight =
                    link.role == Graph.Role.DANGER ? DEADLOCK_WEIGHT : time.nanos / (double) Math.max(1, heaviest);
            String unit = instant ? "" : " of waiting";
            String tooltip = nodes.get(from).label() + " → " + nodes.get(to).label()
                    + (amount.isEmpty() ? "" : "\n" + amount + unit)
                    + (time.inferredNanos > 0 ? "\nInferred" : "");
            edges.add(new Graph.Edge(from, to, amount, weight, time.inferredNanos > 0, link.role, tooltip));
        });
        return new Graph(nodes, edges);
    }

    private static String amount(Time time, boolean instant) {
        if (time.nanos == 0) {
            return "";
        }
        return instant ? Units.count(time.nanos, "thread") : Units.duration(time.nanos);
    }

    /** A thread that holds a lock stays by itself. */
    private record Group(long lockId, int holder, String pool) {}

    /**
     * Adds waiter → lock → holder for the threads in and behind a deadlock. Threads of one pool at one lock become one
     * node.
     */
    void addDeadlock(Deadlock deadlock) {
        List<ThreadDump.Entry> entries = deadlock.everyone().toList();
        Focus ring = new Focus.Ring(deadlock);
        Set<Integer> owners = entries.stream().map(ThreadDump.Entry::owner).collect(Collectors.toSet());
        Map<Group, List<ThreadDump.Entry>> groups = new LinkedHashMap<>();
        for (ThreadDump.Entry entry : entries) {
            int holder = owners.contains(entry.thread()) ? entry.thread() : 0;
            Group group = new Group(entry.lockId(), holder, Names.pool(recording.threadName(entry.thread())));
            groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(entry);
        }
        groups.values().stream().limit(MOST_DEADLOCK_GROUPS).forEach(group -> addGroup(group, ring));
    }

    private void addGroup(List<ThreadDump.Entry> group, Focus ring) {
        ThreadDump.Entry entry = group.getFirst();
        Graph.Role role = deadlocked.contains(entry.thread()) ? Graph.Role.DANGER : Graph.Role.PLAIN;
        NodeKey waiter = new NodeKey.DumpedThread(entry.thread());
        NodeKey lock = new NodeKey.DumpedLock(entry.lockId());
        NodeKey holder = new NodeKey.DumpedThread(entry.owner());
        put(waiter, waiters(group, ring));
        putIfAbsent(lock, () -> lock(entry, ring));
        putIfAbsent(holder, () -> group(recording.threadName(entry.owner()), List.of(entry.owner())));
        link(waiter, lock, role, 0, 0);
        if (!links.containsKey(new Link(lock, holder, Graph.Role.DANGER))) {
            link(lock, holder, role, 0, 0);
        }
    }

    private Graph.Vertex waiters(List<ThreadDump.Entry> group, Focus ring) {
        int thread = group.getFirst().thread();
        String name = recording.threadName(thread);
        if (group.size() > 1) {
            return group(
                    Names.pool(name),
                    group.stream().map(ThreadDump.Entry::thread).toList());
        } else if (deadlocked.contains(thread)) {
            return new Graph.Vertex(name, "deadlocked", Graph.Role.DANGER, new Hit(name, ring));
        }

        return new Graph.Vertex(name, "stuck behind it", Graph.Role.PLAIN, new Hit(name, new Focus.OneThread(thread)));
    }

    private Graph.Vertex lock(ThreadDump.Entry entry, Focus ring) {
        Hit hit = new Hit(requireNonNullElse(entry.lockClass(), "Class not recorded") + "\nFrom a thread dump", ring);
        return new Graph.Vertex(LockWording.lock(entry, recording), "", Graph.Role.HUB, hit);
    }
}
