package contrail.views.pages.modules;

import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.facts.Coverage;
import contrail.model.facts.Topic;
import contrail.model.modules.ModuleFlag;
import contrail.model.modules.ModuleGraph;
import contrail.model.modules.ModuleNode;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import contrail.views.graph.Graph;
import contrail.views.graph.GraphLayout;
import contrail.views.graph.GraphPainter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One module with those that it reads, is read by and exports to; or the reads of all modules. */
record NeighbourChart(String title, Scope scope, GraphLayout layout, String remark, Camera camera, Focus focus)
        implements Chart {
    private static final int MOST_PER_KIND = 12;
    private static final int MOST_IN_WHOLE_GRAPH = 120;

    static NeighbourChart of(Scope scope, ModuleGraph graph, ModuleNode centre) {
        List<Graph.Vertex> vertices = new ArrayList<>(List.of(vertex(
                graph,
                centre.name(),
                Stream.of(centre.module().version(), centre.module().loader())
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(", ")))));
        List<Graph.Edge> edges = new ArrayList<>();
        fan(
                graph,
                centre.readBy(),
                "read by",
                vertices,
                other -> edges.add(new Graph.Edge(other, 0, "", 0, false, Graph.Role.PLAIN, "")));
        fan(
                graph,
                centre.reads(),
                "reads",
                vertices,
                other -> edges.add(new Graph.Edge(0, other, "", 0, false, Graph.Role.PLAIN, "")));
        SortedMap<String, List<String>> exports = centre.packagesByTarget();
        fan(graph, exports.keySet(), "exports to", vertices, other -> {
            List<String> packages = exports.getOrDefault(vertices.get(other).label(), List.of());
            edges.add(new Graph.Edge(
                    0,
                    other,
                    packages.isEmpty() ? "" : Units.count(packages.size(), "package"),
                    0.1,
                    false,
                    Graph.Role.HUB,
                    String.join("\n", packages)));
        });
        graph.flags().stream()
                .filter(flag -> flag.module().equals(centre.name()))
                .collect(Collectors.groupingBy(
                        flag -> List.of(flag.option(), flag.target()), LinkedHashMap::new, Collectors.toList()))
                .forEach((kind, flags) -> {
                    edges.add(new Graph.Edge(
                            0,
                            vertices.size(),
                            "--" + kind.getFirst(),
                            0.1,
                            true,
                            Graph.Role.CULPRIT,
                            flags.stream().map(ModuleFlag::toString).collect(Collectors.joining("\n"))));
                    vertices.add(vertex(graph, kind.getLast(), ""));
                });
        return new NeighbourChart(
                "Neighbours of " + centre.name(),
                scope,
                GraphLayout.of(new Graph(vertices, edges)),
                "Grey arrows: reads. Blue: qualified exports. Dashed: JVM arguments",
                Camera.FIT,
                Focus.none());
    }

    /** Leaves out java.base, which every module reads, and each read that follows from two others. */
    static NeighbourChart ofReads(Scope scope, ModuleGraph graph) {
        List<ModuleNode> nodes = graph.nodes().values().stream()
                .filter(node -> !node.name().equals("java.base")
                        && (!node.readBy().isEmpty() || node.reads().size() > 1))
                .sorted(Comparator.comparing(ModuleNode::kind))
                .limit(MOST_IN_WHOLE_GRAPH)
                .toList();
        List<Graph.Edge> edges = new ArrayList<>();
        for (ModuleNode from : nodes) {
            for (ModuleNode to : nodes) {
                if (from.reads().contains(to.name())
                        && !from.name().equals(to.name())
                        && nodes.stream()
                                .noneMatch(via -> !via.name().equals(from.name())
                                        && !via.name().equals(to.name())
                                        && from.reads().contains(via.name())
                                        && via.reads().contains(to.name())
                                        && !via.reads().contains(from.name()))) {
                    edges.add(
                            new Graph.Edge(nodes.indexOf(from), nodes.indexOf(to), "", 0, false, Graph.Role.PLAIN, ""));
                }
            }
        }
        Coverage exports = scope.facts().coverage(Topic.MODULE_EXPORTS);
        return new NeighbourChart(
                "Module reads",
                scope,
                GraphLayout.of(new Graph(
                        nodes.stream()
                                .map(node -> vertex(graph, node.name(), ""))
                                .toList(),
                        edges)),
                exports.recorded()
                        ? "Reads of java.base and implied reads are left out"
                        : "Exports are not recorded. " + exports.advice(),
                Camera.FIT,
                Focus.none());
    }

    NeighbourChart seenThrough(Camera other, Focus newFocus) {
        return new NeighbourChart(title, scope, layout, remark, other, newFocus);
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        Palette palette = drawing.palette();
        if (layout.graph().vertices().isEmpty()) {
            boolean recorded = scope.facts().coverage(Topic.MODULE_READS).recorded();
            drawing.empty(
                    box,
                    recorded ? "No module reads another but java.base" : "Modules: not recorded",
                    scope.facts().coverage(Topic.MODULE_EXPORTS).advice());
            return;
        }
        GraphPainter.draw(
                drawing,
                drawing.legend(
                        box,
                        List.of(
                                GraphPainter.key("JDK", Graph.Role.PLAIN, palette),
                                GraphPainter.key("Application", Graph.Role.HUB, palette),
                                GraphPainter.key("Unnamed", Graph.Role.QUIET, palette)),
                        remark),
                layout,
                camera,
                focus);
    }

    private static void fan(
            ModuleGraph graph,
            Collection<String> names,
            String relation,
            List<Graph.Vertex> vertices,
            IntConsumer connect) {
        List<String> sorted = names.stream()
                .sorted(Comparator.comparing(
                        name -> Optional.ofNullable(graph.nodes().get(name))
                                .map(ModuleNode::kind)
                                .orElse(ModuleNode.Kind.UNNAMED)))
                .toList();
        sorted.stream().limit(MOST_PER_KIND).forEach(name -> {
            vertices.add(vertex(graph, name, ""));
            connect.accept(vertices.size() - 1);
        });
        if (sorted.size() > MOST_PER_KIND) {
            vertices.add(new Graph.Vertex(
                    relation + " " + (sorted.size() - MOST_PER_KIND) + " more",
                    "",
                    Graph.Role.QUIET,
                    new Hit("All are listed in Details", null)));
            connect.accept(vertices.size() - 1);
        }
    }

    private static Graph.Vertex vertex(ModuleGraph graph, String name, String note) {
        ModuleNode node = graph.nodes().get(name);
        Graph.Role role = node == null || node.kind() == ModuleNode.Kind.UNNAMED
                ? Graph.Role.QUIET
                : node.kind() == ModuleNode.Kind.JDK ? Graph.Role.PLAIN : Graph.Role.HUB;
        return new Graph.Vertex(name, note, role, new Hit(name, node == null ? null : new Focus.Module(name)));
    }
}
