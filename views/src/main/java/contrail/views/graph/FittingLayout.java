package contrail.views.graph;

import contrail.views.draw.Box;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A graph in the shape that suits its box. Each shape is laid out when it is first needed. */
public final class FittingLayout {
    /** Text at this scale reads well, so no other shape is tried. */
    private static final double LEGIBLE = 0.85;

    /** A less plain shape must be larger by this factor. */
    private static final double LEAST_GAIN = 1.1;

    private final Graph graph;
    private final Map<GraphLayout.Shape, GraphLayout> layouts = new ConcurrentHashMap<>();

    public FittingLayout(Graph graph) {
        this.graph = graph;
    }

    public Graph graph() {
        return graph;
    }

    /** Not for the FX thread. */
    public GraphLayout in(Box area) {
        GraphLayout best = layout(GraphLayout.Shape.ACROSS);
        for (GraphLayout.Shape shape : GraphLayout.Shape.values()) {
            if (best.scaleFor(area) < LEGIBLE && layout(shape).scaleFor(area) > LEAST_GAIN * best.scaleFor(area)) {
                best = layout(shape);
            }
        }
        return best;
    }

    private GraphLayout layout(GraphLayout.Shape shape) {
        return layouts.computeIfAbsent(shape, _ -> GraphLayout.of(graph, shape));
    }
}
