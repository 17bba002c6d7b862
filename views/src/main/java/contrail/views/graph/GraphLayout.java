package contrail.views.graph;

import contrail.model.Cancellation;
import contrail.views.draw.Box;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.components.ComponentOrderingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.alg.layered.options.WrappingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * A graph with places, in layers from left to right or from the top down. The only class that knows ELK.
 *
 * @param labels per edge; of no size for an edge without a label
 */
public record GraphLayout(
        Graph graph, double width, double height, List<Box> boxes, List<double[]> routes, List<Box> labels) {
    private static final double NARROWEST_NODE = 70;
    private static final double WIDEST_NODE = 280;
    private static final double USUAL_PANE_RATIO = 4;

    static {
        LayoutMetaDataService.getInstance().registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
    }

    /** The ways in which the layers can run, the plainest first. */
    public enum Shape {
        ACROSS,
        /** Across, in rows as text is. */
        WRAPPED,
        DOWN
    }

    /** Can be cancelled between the phases of the layout. */
    public static GraphLayout of(Graph graph, Shape shape) {
        ElkNode root = createRoot(graph);
        root.setProperty(LayeredOptions.DIRECTION, shape == Shape.DOWN ? Direction.DOWN : Direction.RIGHT);
        if (shape == Shape.WRAPPED) {
            root.setProperty(LayeredOptions.WRAPPING_STRATEGY, WrappingStrategy.MULTI_EDGE);
            root.setProperty(LayeredOptions.ASPECT_RATIO, USUAL_PANE_RATIO);
            // A short chain beside the long one would be wrapped too.
            root.setProperty(LayeredOptions.SEPARATE_CONNECTED_COMPONENTS, false);
            root.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
        }
        List<ElkNode> nodes = graph.vertices().stream()
                .map(vertex -> createNode(root, vertex))
                .toList();
        List<ElkEdge> edges =
                graph.edges().stream().map(edge -> createEdge(nodes, edge)).toList();
        new LayeredLayoutProvider().layout(root, new CancellingMonitor());
        return new GraphLayout(
                graph,
                root.getWidth(),
                root.getHeight(),
                nodes.stream().map(GraphLayout::box).toList(),
                edges.stream().map(GraphLayout::route).toList(),
                edges.stream().map(GraphLayout::labelBox).toList());
    }

    /** The scale at which it just fits the box. */
    public double scaleFor(Box area) {
        return Math.min(area.width() / width, area.height() / height);
    }

    private static ElkNode createRoot(Graph graph) {
        // Network simplex gives straighter edges, but is slow on a large graph.
        NodePlacementStrategy placement = graph.edges().size() < 100
                ? NodePlacementStrategy.NETWORK_SIMPLEX
                : NodePlacementStrategy.BRANDES_KOEPF;
        double layerSpacing = graph.vertices().size() > 8 && fansOut(graph) ? 36 : 16;
        ElkNode root = ElkGraphUtil.createGraph();

        root.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
        root.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, placement);
        // Parts that are not connected keep the order of the graph, so that the most important is at the top.
        root.setProperty(LayeredOptions.CONSIDER_MODEL_ORDER_COMPONENTS, ComponentOrderingStrategy.MODEL_ORDER);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE, 10.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 5.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE, 6.0);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, layerSpacing);
        return root;
    }

    /** Many edges at one node need room to spread. Plain chains do not, and are drawn larger without it. */
    private static boolean fansOut(Graph graph) {
        int[] degrees = new int[graph.vertices().size()];
        for (Graph.Edge edge : graph.edges()) {
            degrees[edge.from()]++;
            degrees[edge.to()]++;
        }
        return Arrays.stream(degrees).anyMatch(degree -> degree > 3);
    }

    private static ElkNode createNode(ElkNode root, Graph.Vertex vertex) {
        double labelWidth = Typeface.width(vertex.label(), TextStyle.USUAL_SIZE, true);
        double noteWidth =
                vertex.note().lines().mapToDouble(TextStyle::noteWidth).max().orElse(0);
        // A hub's round ends take room from its second line.
        double padding = vertex.role() == Graph.Role.HUB && !vertex.note().isEmpty() ? 34 : 24;
        double width = Math.clamp(Math.max(labelWidth, noteWidth) + padding, NARROWEST_NODE, WIDEST_NODE);
        ElkNode node = ElkGraphUtil.createNode(root);
        node.setDimensions(
                width,
                vertex.note().isEmpty()
                        ? 22
                        : 24 + 16 * (double) vertex.note().lines().count());
        return node;
    }

    private static ElkEdge createEdge(List<ElkNode> nodes, Graph.Edge edge) {
        ElkEdge created = ElkGraphUtil.createSimpleEdge(nodes.get(edge.from()), nodes.get(edge.to()));
        if (!edge.label().isEmpty()) {
            ElkLabel label = ElkGraphUtil.createLabel(edge.label(), created);
            label.setDimensions(TextStyle.noteWidth(edge.label()) + 8, 14);
            label.setProperty(LayeredOptions.EDGE_LABELS_INLINE, true);
        }
        return created;
    }

    private static Box labelBox(ElkEdge edge) {
        return edge.getLabels().isEmpty()
                ? new Box(0, 0, 0, 0)
                : box(edge.getLabels().getFirst());
    }

    private static Box box(ElkShape shape) {
        return new Box(shape.getX(), shape.getY(), shape.getWidth(), shape.getHeight());
    }

    private static double[] route(ElkEdge edge) {
        ElkEdgeSection section = edge.getSections().getFirst();
        DoubleStream.Builder points = DoubleStream.builder();
        points.add(section.getStartX()).add(section.getStartY());
        section.getBendPoints().forEach(bend -> points.add(bend.getX()).add(bend.getY()));
        points.add(section.getEndX()).add(section.getEndY());
        return points.build().toArray();
    }

    /** Throws when ELK asks, because ELK itself would return a graph that is half laid out. */
    private static final class CancellingMonitor extends NullElkProgressMonitor {
        @Override
        public boolean isCanceled() {
            Cancellation.check();
            return false;
        }
    }
}
