package contrail.views.pages.modules;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.ModuleExports;
import contrail.model.topics.modules.ExportMatrix;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleNode;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import java.util.Comparator;
import java.util.Optional;

/** The ways to draw the module graph. */
enum Presentation {
    MAP("Map"),
    MATRIX("Matrix of qualified exports"),
    NEIGHBOURS("Neighbours of a module"),
    READS("Graph of reads");

    private final String label;

    Presentation(String label) {
        this.label = label;
    }

    /** The map; the graph of reads if only reads are recorded; or the matrix if only the modules of exports are. */
    static Presentation suitedTo(Recording recording) {
        ModuleExports recorded = recording.facts().modules();
        if (recorded.exports().isEmpty()) {
            return recorded.reads().isEmpty() ? MAP : READS;
        }
        return recorded.sketchy() ? MATRIX : MAP;
    }

    static Chart defaultChart(Scope scope) {
        return suitedTo(scope.recording()).prepare(scope, "", Focus.none());
    }

    /** May lay out a graph, so it is not for the FX thread. Only {@link #NEIGHBOURS} depends on the focus. */
    ModuleChart prepare(Scope scope, String query, Focus focus) {
        ModuleGraph graph = ModuleGraph.of(scope.recording());
        return switch (this) {
            case MAP -> new MapChart(scope, graph, query, ModuleChart.Viewpoint.INITIAL);
            case MATRIX -> new MatrixChart(scope, ExportMatrix.of(graph, query), ModuleChart.Viewpoint.INITIAL);
            case NEIGHBOURS ->
                centre(graph, query, focus)
                        .map(centre -> NeighbourChart.of(scope, graph, centre))
                        .orElseGet(() -> NeighbourChart.ofReads(scope, graph));
            case READS -> NeighbourChart.ofReads(scope, graph);
        };
    }

    /** The focused module if the search allows it; otherwise the best match, an application's before the JDK's. */
    private static Optional<ModuleNode> centre(ModuleGraph graph, String query, Focus focus) {
        return graph.nodes().values().stream()
                .max(Comparator.<ModuleNode, Boolean>comparing(node -> node.matches(query))
                        .thenComparing(node -> focus.equals(new Focus.Module(node.name())))
                        .thenComparing(node -> node.name().equals(query))
                        .thenComparing(node -> node.kind() == ModuleNode.Kind.APPLICATION)
                        .thenComparingInt(node -> node.readBy().size()));
    }

    @Override
    public String toString() {
        return label;
    }
}
