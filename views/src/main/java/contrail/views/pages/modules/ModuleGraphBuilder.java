package contrail.views.pages.modules;

import contrail.model.Cancellation;
import contrail.model.data.text.Units;
import contrail.model.topics.modules.ModuleFlag;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleNode;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.graph.Graph;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the vertices and edges of a {@link NeighbourChart}. */
final class ModuleGraphBuilder {
    private static final int MOST_PER_RELATION = 12;
    private static final int MOST_IN_WHOLE_GRAPH = 120;
    private static final double EXPORT_WEIGHT = 0.1;
    /** The position of the module whose neighbours are drawn. */
    private static final int CENTRE = 0;

    /** The JVM arguments of one option and target share an edge. */
    private record FlagGroup(String option, String target) {}

    private final ModuleGraph modules;
    private final List<Graph.Vertex> vertices = new ArrayList<>();
    private final List<Graph.Edge> edges = new ArrayList<>();

    private ModuleGraphBuilder(ModuleGraph modules) {
        this.modules = modules;
    }

    static Graph neighbours(ModuleGraph modules, ModuleNode centre) {
        ModuleGraphBuilder builder = new ModuleGraphBuilder(modules);
        String note = Stream.of(centre.module().version(), centre.module().loader())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(", "));
        builder.addModule(centre.name(), note);
        builder.addNeighbours(centre.readBy(), "read by", reader -> readEdge(reader, CENTRE));
        builder.addNeighbours(centre.reads(), "reads", read -> readEdge(CENTRE, read));
        builder.addExports(centre);
        builder.addFlags(centre);
        return new Graph(builder.vertices, builder.edges);
    }

    /** Leaves out java.base, which every module reads, and each read that follows from two others. */
    static Graph reads(ModuleGraph modules) {
        ModuleGraphBuilder builder = new ModuleGraphBuilder(modules);
        List<ModuleNode> nodes = modules.nodes().values().stream()
                .filter(node -> !node.name().equals(ModuleGraph.JAVA_BASE))
                .filter(node -> !node.readBy().isEmpty() || node.reads().size() > 1)
                .sorted(Comparator.comparing(ModuleNode::kind))
                .limit(MOST_IN_WHOLE_GRAPH)
                .toList();
        nodes.forEach(node -> builder.addModule(node.name(), ""));
        for (int from = 0; from < nodes.size(); from++) {
            Cancellation.check();
            for (int to = 0; to < nodes.size(); to++) {
                if (readsDirectly(nodes.get(from), nodes.get(to), nodes)) {
                    builder.edges.add(readEdge(from, to));
                }
            }
        }
        return new Graph(builder.vertices, builder.edges);
    }

    static Graph.Role role(ModuleNode.Kind kind) {
        return switch (kind) {
            case JDK -> Graph.Role.PLAIN;
            case APPLICATION -> Graph.Role.HUB;
            case UNNAMED -> Graph.Role.QUIET;
        };
    }

    /** A module that reads the reader in turn does not count as a step between, or a cycle would lose all its edges. */
    private static boolean readsDirectly(ModuleNode reader, ModuleNode target, List<ModuleNode> nodes) {
        return readsOther(reader, target)
                && nodes.stream()
                        .noneMatch(
                                via -> readsOther(reader, via) && readsOther(via, target) && !readsOther(via, reader));
    }

    private static boolean readsOther(ModuleNode reader, ModuleNode target) {
        return reader.reads().contains(target.name()) && !reader.name().equals(target.name());
    }

    private static Graph.Edge readEdge(int from, int to) {
        return new Graph.Edge(from, to, "", 0, false, Graph.Role.PLAIN, "");
    }

    private void addExports(ModuleNode centre) {
        SortedMap<String, List<String>> packagesByTarget = centre.packagesByTarget();
        addNeighbours(packagesByTarget.keySet(), "exports to", target -> {
            List<String> packages =
                    packagesByTarget.getOrDefault(vertices.get(target).label(), List.of());
            String label = packages.isEmpty() ? "" : Units.count(packages.size(), "package");
            String tooltip = String.join("\n", packages);
            return new Graph.Edge(CENTRE, target, label, EXPORT_WEIGHT, false, Graph.Role.HUB, tooltip);
        });
    }

    private void addFlags(ModuleNode centre) {
        Map<FlagGroup, List<String>> groups = new LinkedHashMap<>();
        for (ModuleFlag flag : modules.flags()) {
            if (flag.module().equals(centre.name())) {
                FlagGroup group = new FlagGroup(flag.option(), flag.target());
                groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(flag.toString());
            }
        }
        groups.forEach((group, flags) -> {
            int target = addModule(group.target, "");
            String label = "--" + group.option;
            String tooltip = String.join("\n", flags);
            edges.add(new Graph.Edge(CENTRE, target, label, EXPORT_WEIGHT, true, Graph.Role.CULPRIT, tooltip));
        });
    }

    /** Adds the first few modules, the application's first, and one vertex that counts the rest. Each gets an edge. */
    private void addNeighbours(Collection<String> names, String relation, IntFunction<Graph.Edge> edgeOfVertex) {
        List<String> shown = names.stream()
                .sorted(Comparator.comparing(this::kindOf))
                .limit(MOST_PER_RELATION)
                .toList();
        for (String name : shown) {
            edges.add(edgeOfVertex.apply(addModule(name, "")));
        }
        if (names.size() > shown.size()) {
            String label = relation + " " + (names.size() - shown.size()) + " more";
            int others = add(new Graph.Vertex(label, "", Graph.Role.QUIET, new Hit("All are listed in Details", null)));
            edges.add(edgeOfVertex.apply(others));
        }
    }

    private int addModule(String name, String note) {
        Focus subject = modules.nodes().containsKey(name) ? new Focus.Module(name) : null;
        return add(new Graph.Vertex(name, note, role(kindOf(name)), new Hit(name, subject)));
    }

    /** Returns the position of the vertex. */
    private int add(Graph.Vertex vertex) {
        vertices.add(vertex);
        return vertices.size() - 1;
    }

    /** ALL-UNNAMED is not a node of the graph, and counts as unnamed. */
    private ModuleNode.Kind kindOf(String name) {
        ModuleNode node = modules.nodes().get(name);
        return node == null ? ModuleNode.Kind.UNNAMED : node.kind();
    }
}
