package contrail.views.pages.blocking;

import contrail.model.Recording;
import contrail.model.data.text.Units;
import contrail.model.threads.wording.StallWording;
import contrail.views.draw.Hit;
import contrail.views.graph.Graph;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A graph in the making: nodes by key, and links that add up the time waited along them. */
final class WaitGraphBuilder {

    private static final int MOST_NAMES_IN_TOOLTIP = 8;
    private static final double DEADLOCK_WEIGHT = 0.4;

    private record Link(NodeKey from, NodeKey to, Graph.Role role) {}

    private record Time(long nanos, long inferredNanos) {
        Time plus(Time other) {
            return new Time(nanos + other.nanos, inferredNanos + other.inferredNanos);
        }
    }

    private final Recording recording;
    private final Map<NodeKey, Graph.Vertex> vertices = new LinkedHashMap<>();
    private final Map<Link, Time> links = new LinkedHashMap<>();

    WaitGraphBuilder(Recording recording) {
        this.recording = recording;
    }

    void put(NodeKey key, Graph.Vertex vertex) {
        vertices.put(key, vertex);
    }

    void putIfAbsent(NodeKey key, Supplier<Graph.Vertex> vertex) {
        vertices.computeIfAbsent(key, _ -> vertex.get());
    }

    /** One node for several threads. */
    Graph.Vertex group(String name, List<Integer> threads) {
        String more = threads.size() > MOST_NAMES_IN_TOOLTIP ? "\n…" : "";
        String names = threads.stream()
                .limit(MOST_NAMES_IN_TOOLTIP)
                .map(recording::threadName)
                .collect(Collectors.joining("\n"));
        return new Graph.Vertex(
                name, Units.count(threads.size(), "thread"), Graph.Role.PLAIN, new Hit(names + more, null));
    }

    boolean hasLink(NodeKey from, NodeKey to, Graph.Role role) {
        return links.containsKey(new Link(from, to, role));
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
        return instant ? Units.count(time.nanos, "thread") : StallWording.threadTime(time.nanos);
    }
}
