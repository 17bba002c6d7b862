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
    /** A small graph is enlarged no more than this to fill its box. */
    private static final double LARGEST_FIT = 1.6;

    private final Drawing drawing;
    private final Box area;
    private final double scale;
    private final double left;
    private final double top;

    private GraphPainter(Drawing drawing, Box area, GraphLayout layout, Camera camera) {
        this.drawing = drawing;
        this.area = area;
        scale = Math.min(LARGEST_FIT, layout.scaleFor(area)) * camera.zoom();
        left = area.x() + (area.width() - layout.width() * scale) / 2 + camera.dx();
        top = area.y() + (area.height() - layout.height() * scale) / 2 + camera.dy();
    }

    public static void draw(Drawing drawing, Box area, GraphLayout layout, Camera camera, Focus focus) {
        GraphPainter painter = new GraphPainter(drawing, area, layout, camera);
        List<Graph.Vertex> vertices = layout.graph().vertices();
        List<Graph.Edge> edges = layout.graph().edges();
        // A click on any part of a stall leads to it, but only its resource stands for it.
        IntPredicate focused = vertex -> focus.equals(vertices.get(vertex).hit().subject())
                && (!(focus instanceof Focus.Stall) || vertices.get(vertex).role() == Graph.Role.HUB);
        drawing.clipped(area, () -> {
            for (int i = 0; i < edges.size(); i++) {
                Graph.Edge edge = edges.get(i);
                painter.edge(edge, layout.routes().get(i), focused.test(edge.from()) || focused.test(edge.to()));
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
        double strength = edge.role() == Graph.Role.PLAIN ? 0.65 : 1;
        int colour = focused ? focusColour(edge.role()) : palette.tint(colour(edge.role(), palette), strength);
        double width = Math.max(0.8, (1 + 4 * edge.weight()) * scale);
        drawing.arrow(colour, width, edge.dashed(), points);
    }

    /** A deadlock stays red when it is the focus. */
    private int focusColour(Graph.Role role) {
        return role == Graph.Role.DANGER
                ? drawing.palette().danger()
                : drawing.palette().accent();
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
        vertexShape(vertex.role(), box, focused);
        vertexText(vertex, box);
        drawing.probe(box, (x, y) -> area.contains(x, y) ? vertex.hit() : null);
    }

    /** A pale fill inside a rim. Trouble has a stronger rim, and the focus the strongest. */
    private void vertexShape(Graph.Role role, Box box, boolean focused) {
        Palette palette = drawing.palette();
        int colour = colour(role, palette);
        double rim = 1;
        int rimColour = palette.tint(colour, 0.7);
        if (focused) {
            rim = 2.5;
            rimColour = focusColour(role);
        } else if (role == Graph.Role.CULPRIT || role == Graph.Role.DANGER) {
            rim = 1.5;
            rimColour = colour;
        }
        double radius = role == Graph.Role.HUB ? Math.min(box.height() / 2, 20 * scale) : 4 * scale;
        int fill = palette.tint(colour, role == Graph.Role.PLAIN ? 0.06 : 0.14);
        drawing.rounded(box, radius, rimColour);
        drawing.rounded(box.inset(rim, rim), radius - rim, fill);
    }

    private void vertexText(Graph.Vertex vertex, Box box) {
        Palette palette = drawing.palette();
        TextStyle labelStyle =
                TextStyle.of(palette.text()).sized(TextStyle.USUAL_SIZE * scale).centred();
        if (vertex.note().isEmpty()) {
            drawing.text(vertex.label(), box.inset(6 * scale, 0), labelStyle);
            return;
        }
        TextStyle noteStyle = TextStyle.of(palette.muted())
                .sized(TextStyle.SMALL_SIZE * scale)
                .centred();
        Box inner = box.inset(6 * scale, 4 * scale);
        List<String> notes = vertex.note().lines().toList();
        double lineHeight = inner.height() / (1 + notes.size());
        drawing.text(vertex.label(), inner.top(lineHeight), labelStyle.bold());
        for (int i = 0; i < notes.size(); i++) {
            drawing.text(notes.get(i), inner.below((i + 1) * lineHeight).top(lineHeight), noteStyle);
        }
    }
}
