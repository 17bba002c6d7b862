package contrail.views.graph;

import contrail.views.draw.Box;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * A graph with places, in layers from left to right. The only class that knows ELK.
 *
 * @param labels per edge; of no size for an edge without a label
 */
public record GraphLayout(
        Graph graph, double width, double height, List<Box> boxes, List<double[]> routes, List<Box> labels) {
    static {
        LayoutMetaDataService.getInstance().registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
    }

    public static GraphLayout of(Graph graph) {
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
        root.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
        root.setProperty(
                LayeredOptions.NODE_PLACEMENT_STRATEGY,
                graph.edges().size() < 100
                        ? NodePlacementStrategy.NETWORK_SIMPLEX
                        : NodePlacementStrategy.BRANDES_KOEPF);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE, 10.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 5.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE, 6.0);
        root.setProperty(
                LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS,
                graph.vertices().size() > 8 ? 36.0 : 16.0);
        List<ElkNode> nodes = graph.vertices().stream()
                .map(vertex -> {
                    ElkNode node = ElkGraphUtil.createNode(root);
                    node.setDimensions(
                            Math.clamp(
                                    Math.max(
                                                    Typeface.width(vertex.label(), TextStyle.USUAL_SIZE, true),
                                                    Typeface.width(vertex.note(), 11, false))
                                            + 24,
                                    70,
                                    280),
                            vertex.note().isEmpty() ? 22 : 40);
                    return node;
                })
                .toList();
        List<ElkEdge> edges = graph.edges().stream()
                .map(edge -> {
                    ElkEdge laid = ElkGraphUtil.createSimpleEdge(nodes.get(edge.from()), nodes.get(edge.to()));
                    if (!edge.label().isEmpty()) {
                        var label = ElkGraphUtil.createLabel(edge.label(), laid);
                        label.setDimensions(Typeface.width(edge.label(), 11, false) + 8, 14);
                        label.setProperty(LayeredOptions.EDGE_LABELS_INLINE, true);
                    }
                    return laid;
                })
                .toList();
        new LayeredLayoutProvider().layout(root, new NullElkProgressMonitor());
        return new GraphLayout(
                graph,
                root.getWidth(),
                root.getHeight(),
                nodes.stream().map(GraphLayout::box).toList(),
                edges.stream().map(edge -> route(edge.getSections().getFirst())).toList(),
                edges.stream()
                        .map(edge -> edge.getLabels().isEmpty()
                                ? new Box(0, 0, 0, 0)
                                : box(edge.getLabels().getFirst()))
                        .toList());
    }

    private static Box box(ElkShape shape) {
        return new Box(shape.getX(), shape.getY(), shape.getWidth(), shape.getHeight());
    }

    private static double[] route(ElkEdgeSection section) {
        return Stream.of(
                        DoubleStream.of(section.getStartX(), section.getStartY()),
                        section.getBendPoints().stream()
                                .flatMapToDouble(bend -> DoubleStream.of(bend.getX(), bend.getY())),
                        DoubleStream.of(section.getEndX(), section.getEndY()))
                .flatMapToDouble(points -> points)
                .toArray();
    }
}
