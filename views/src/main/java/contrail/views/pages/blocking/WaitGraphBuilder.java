package contrail.views.pages.blocking;

import static java.util.Objects.requireNonNull;

import contrail.model.Units;
import contrail.views.graph.Graph;
import contrail.views.graph.Graph.Role;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A graph in the making: nodes by key, and links that add up the time waited along them. */
final class WaitGraphBuilder {
    private static final int MOST_TIMED_EDGES = 24;

    /** An edge with less of the time than this is not drawn. */
    private static final double LEAST_EDGE_SHARE = 0.005;

    private record Link(Object from, Object to, Role role) {}

    private final Map<Object, Graph.Vertex> vertices = new LinkedHashMap<>();

    /** The time on each link, and how much of it is inferred. */
    private final Map<Link, long[]> links = new LinkedHashMap<>();

    Map<Object, Graph.Vertex> vertices() {
        return vertices;
    }

    boolean hasLink(Object from, Object to, Role role) {
        return links.containsKey(new Link(from, to, role));
    }

    void link(Object from, Object to, Role role, long nanos, long inferredNanos) {
        long[] sums = links.computeIfAbsent(new Link(from, to, role), _ -> new long[2]);
        sums[0] += nanos;
        sums[1] += inferredNanos;
    }

    /** Edges from thread dumps have no time, and always stay. */
    void dropSmallEdges(long totalNanos) {
        List<Link> timed = links.entrySet().stream()
                .filter(link -> link.getValue()[0] > 0)
                .sorted(Comparator.comparingLong(link -> -link.getValue()[0]))
                .map(Map.Entry::getKey)
                .toList();
        IntStream.range(0, timed.size())
                .filter(i -> i >= MOST_TIMED_EDGES
                        || (i >= 4 && requireNonNull(links.get(timed.get(i)))[0] < LEAST_EDGE_SHARE * totalNanos))
                .forEach(i -> links.remove(timed.get(i)));
        vertices.keySet()
                .retainAll(links.keySet().stream()
                        .flatMap(link -> Stream.of(link.from, link.to))
                        .collect(Collectors.toSet()));
    }

    Graph build(boolean instant) {
        List<Object> keys = List.copyOf(vertices.keySet());
        List<Graph.Vertex> nodes = List.copyOf(vertices.values());
        long heaviest = links.values().stream().mapToLong(sums -> sums[0]).max().orElse(0);
        return new Graph(
                nodes,
                links.entrySet().stream()
                        .map(entry -> {
                            long nanos = entry.getValue()[0];
                            int from = keys.indexOf(entry.getKey().from);
                            int to = keys.indexOf(entry.getKey().to);
                            String amount =
                                    nanos == 0 ? "" : instant ? Units.count(nanos, "thread") : Units.duration(nanos);

                            return new Graph.Edge(
                                    from,
                                    to,
                                    amount,
                                    entry.getKey().role == Role.DANGER ? 0.4 : nanos / (double) Math.max(1, heaviest),
                                    entry.getValue()[1] * 2 > nanos,
                                    entry.getKey().role,
                                    nodes.get(from).label() + " → "
                                            + nodes.get(to).label() + "\n" + amount + (instant ? "" : " of waiting")
                                            + (entry.getValue()[1] > 0
                                                    ? ", " + Units.percent(entry.getValue()[1] / (double) nanos)
                                                            + " inferred"
                                                    : ""));
                        })
                        .toList());
    }
}
