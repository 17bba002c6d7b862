package contrail.views.pages.blocking;

import contrail.model.Scope;
import contrail.model.blocking.Contention;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import contrail.views.graph.Graph;
import contrail.views.graph.GraphLayout;
import contrail.views.graph.GraphPainter;
import java.util.List;

/**
 * The graph of waits.
 *
 * @param withHeadline whether the answer is drawn too, as in an export
 */
public record BlockingChart(Contention contention, GraphLayout layout, Camera camera, Focus focus, boolean withHeadline)
        implements Chart {
    public static BlockingChart of(Scope scope) {
        Contention contention = Contention.of(scope);
        return new BlockingChart(
                contention, GraphLayout.of(WaitGraph.of(contention, false)), Camera.FIT, Focus.none(), true);
    }

    @Override
    public String title() {
        return "Monitor blocking";
    }

    @Override
    public Scope scope() {
        return contention.blocking().scope();
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (layout.graph().vertices().isEmpty()) {
            drawing.empty(box, contention.headline(), String.join(" ", contention.limits()));
            return;
        }
        Palette palette = drawing.palette();
        Box rest = withHeadline
                ? box.below(drawing.paragraph(
                                        contention.headline(),
                                        box.inset(10, 6),
                                        TextStyle.of(palette.text()).sized(14),
                                        3)
                                .y()
                        - box.y())
                : box;
        Box area = drawing.legend(
                rest,
                List.of(
                        GraphPainter.key("Thread", Graph.Role.PLAIN, palette),
                        GraphPainter.key("Monitor", Graph.Role.HUB, palette),
                        GraphPainter.key("Root cause", Graph.Role.CULPRIT, palette),
                        GraphPainter.key("Deadlock", Graph.Role.DANGER, palette)),
                "Waiter to monitor to holder, by time waited. Dashed: inferred. The smallest are left out");
        GraphPainter.draw(drawing, area, layout, camera, focus);
    }
}
