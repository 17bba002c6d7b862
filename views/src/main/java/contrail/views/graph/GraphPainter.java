package contrail.views.graph;

import contrail.model.ThreadState;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Draws a laid-out graph into a box. The node that is the focus stands out with its edges. */
public final class GraphPainter {
    private final Drawing drawing;
    private final Box area;
    private final double scale;
    private final double left;
    private final double top;

    private GraphPainter(Drawing drawing, Box area, GraphLayout layout, Camera camera) {
        this.drawing = drawing;
        this.area = area;
        scale = Math.min(1.15, Math.min(area.width() / layout.width(), area.height() / layout.height()))
                * camera.zoom();
        left = area.x() + (area.width() - layout.width() * scale) / 2 + camera.dx();
        top = area.y() + (area.height() - layout.height() * scale) / 2 + camera.dy();
    }

    public static void draw(Drawing drawing, Box area, GraphLayout layout, Camera camera, Focus focus) {
        GraphPainter painter = new GraphPainter(drawing, area, layout, camera);
        List<Graph.Vertex> vertices = layout.graph().vertices();
        List<Graph.Edge> edges = layout.graph().edges();
        IntPredicate focused = vertex -> focus.equals(vertices.get(vertex).hit().subject());
        drawing.clipped(area, () -> {
            for (int i = 0; i < edges.size(); i++) {
                painter.edge(
                        edges.get(i),
                        layout.routes().get(i),
                        focused.test(edges.get(i).from())
                                || focused.test(edges.get(i).to()));
            }
            for (int i = 0; i < edges.size(); i++) {
                painter.label(edges.get(i), painter.place(layout.labels().get(i)));
            }
            for (int i = 0; i < vertices.size(); i++) {
                painter.vertex(vertices.get(i), painter.place(layout.boxes().get(i)), focused.test(i));
            }
        });
    }

    public static int colour(Graph.Role role, Palette palette) {
        return switch (role) {
            case PLAIN -> palette.muted();
            case QUIET -> palette.border();
            case HUB -> palette.accent();
            case CULPRIT -> palette.state(ThreadState.BLOCKED);
            case DANGER -> palette.danger();
        };
    }

    public static Drawing.Key key(String label, Graph.Role role, Palette palette) {
        return new Drawing.Key(label, palette.tint(colour(role, palette), 0.6));
    }

    private Box place(Box box) {
        return new Box(left + box.x() * scale, top + box.y() * scale, box.width() * scale, box.height() * scale);
    }

    private void edge(Graph.Edge edge, double[] route, boolean focused) {
        double[] points = new double[route.length];
        Arrays.setAll(points, i -> (i % 2 == 0 ? left : top) + route[i] * scale);
        Palette palette = drawing.palette();
        drawing.arrow(
                focused
                        ? palette.accent()
                        : palette.tint(colour(edge.role(), palette), edge.role() == Graph.Role.PLAIN ? 0.65 : 1),
                Math.max(0.8, (1 + 4 * edge.weight()) * scale),
                edge.dashed(),
                points);
    }

    private void label(Graph.Edge edge, Box box) {
        drawing.rounded(box, 3, drawing.palette().background());
        drawing.text(
                edge.label(),
                box,
                TextStyle.of(drawing.palette().text())
                        .sized(TextStyle.SMALL_SIZE * scale)
                        .centred());
        drawing.probe(box, (x, y) -> area.contains(x, y) ? new Hit(edge.tooltip(), null) : null);
    }

    private void vertex(Graph.Vertex vertex, Box box, boolean focused) {
        Palette palette = drawing.palette();
        int colour = colour(vertex.role(), palette);
        boolean strong = vertex.role() == Graph.Role.CULPRIT || vertex.role() == Graph.Role.DANGER;
        double radius = vertex.role() == Graph.Role.HUB ? box.height() / 2 : 4 * scale;
        double rim = focused ? 2.5 : strong ? 1.5 : 1;
        drawing.rounded(box, radius, focused ? palette.accent() : palette.tint(colour, strong ? 1 : 0.7));
        drawing.rounded(
                box.inset(rim, rim),
                radius - rim,
                palette.tint(colour, vertex.role() == Graph.Role.PLAIN ? 0.06 : 0.14));
        Box inner = box.inset(6 * scale, vertex.note().isEmpty() ? 0 : 4 * scale);
        drawing.text(
                vertex.label(),
                vertex.note().isEmpty() ? inner : inner.top(inner.height() / 2),
                TextStyle.of(palette.text())
                        .sized(TextStyle.USUAL_SIZE * scale)
                        .boldIf(!vertex.note().isEmpty())
                        .centred());
        drawing.text(
                vertex.note(),
                inner.below(inner.height() / 2),
                TextStyle.of(palette.muted())
                        .sized(TextStyle.SMALL_SIZE * scale)
                        .centred());
        drawing.probe(box, (x, y) -> area.contains(x, y) ? vertex.hit() : null);
    }
}
