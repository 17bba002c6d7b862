package contrail.views.pages.blocking;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.blocking.Contention;
import contrail.model.wording.ContentionWording;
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
 * @param headline the answer in a sentence
 * @param withHeadline whether the answer is drawn too, as in an export
 */
public record BlockingChart(
        Scope scope, String headline, GraphLayout layout, Camera camera, Focus focus, boolean withHeadline)
        implements Chart {
    /** For an export. */
    public static BlockingChart of(Scope scope) {
        Contention contention = Contention.of(scope);
        GraphLayout layout = GraphLayout.of(WaitGraph.of(contention, false));
        return new BlockingChart(scope, ContentionWording.headline(contention), layout, Camera.FIT, Focus.none(), true);
    }

    static BlockingChart atInstant(Scope scope, long nanos) {
        Contention contention = Contention.of(scope.with(new TimeRange(nanos, nanos + 1)));
        GraphLayout layout = GraphLayout.of(WaitGraph.of(contention, true));
        return new BlockingChart(
                contention.scope(), ContentionWording.atInstant(contention), layout, Camera.FIT, Focus.none(), true);
    }

    /** The window has the headline above the chart. */
    BlockingChart onScreen(Camera seenThrough, Focus focused) {
        return new BlockingChart(scope, headline, layout, seenThrough, focused, false);
    }

    BlockingChart forExport(Camera seenThrough) {
        return new BlockingChart(scope, headline, layout, seenThrough, Focus.none(), true);
    }

    @Override
    public String title() {
        return "Monitor blocking";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (layout.graph().vertices().isEmpty()) {
            drawing.empty(box, headline, String.join(" ", ContentionWording.limits(scope.facts())));
            return;
        }
        Palette palette = drawing.palette();
        Box rest = box;
        if (withHeadline) {
            Box below = drawing.paragraph(
                    headline, box.inset(10, 6), TextStyle.of(palette.text()).sized(14), 3);
            rest = box.below(below.y() - box.y());
        }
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
