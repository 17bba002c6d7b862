package contrail.views.pages.blocking;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.data.facts.OtherJvms;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.OtherJvmRules;
import contrail.model.rules.Finding;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.wording.StallSummary;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import contrail.views.graph.FittingLayout;
import contrail.views.graph.Graph;
import contrail.views.graph.GraphPainter;
import java.util.ArrayList;
import java.util.List;

/**
 * The graph of waits.
 *
 * @param headline the answer in a sentence
 * @param variants the whole graph, and a brief one
 * @param withHeadline whether the answer is drawn too, as in an export
 */
record BlockingChart(
        Scope scope, String headline, List<Variant> variants, Camera camera, Focus focus, boolean withHeadline)
        implements Chart {
    private static final int MOST_HEADLINE_LINES = 4;

    /** Below this scale the brief graph is drawn, until the user zooms. */
    private static final double SMALLEST_SCALE = 0.8;

    /** The text says which stalls and deadlocks are not drawn, and is empty if all are. */
    record Variant(FittingLayout layout, String leftOut) {
        static Variant of(WaitGraph.Built built) {
            return new Variant(new FittingLayout(built.graph()), built.leftOut());
        }
    }

    static BlockingChart of(Scope scope, TextOptions options) {
        return of(scope, options, false);
    }

    static BlockingChart atInstant(Scope scope, long nanos, TextOptions options) {
        return of(scope.with(new TimeRange(nanos, nanos + 1)), options, true);
    }

    private static BlockingChart of(Scope scope, TextOptions options, boolean instant) {
        Stalls stalls = Stalls.of(scope);
        List<Variant> variants = List.of(
                Variant.of(WaitGraph.of(stalls, options, instant)),
                Variant.of(WaitGraph.ofCostliest(stalls, options, instant)));
        return new BlockingChart(scope, headline(stalls, options), variants, Camera.FIT, Focus.none(), true);
    }

    /** Where another JVM held this one up, that comes first. */
    private static String headline(Stalls stalls, TextOptions options) {
        Scope scope = stalls.scope();
        List<Finding> findings = OtherJvms.of(scope.facts()).isEmpty() ? List.of() : Findings.of(scope, options);
        return findings.stream()
                .limit(1)
                .filter(finding -> finding.facts() instanceof OtherJvmRules.Figures)
                .map(Finding::title)
                .findFirst()
                .orElseGet(() -> StallSummary.headline(stalls, options));
    }

    FittingLayout layout() {
        return variants.getFirst().layout;
    }

    /** The window has the headline above the chart. */
    BlockingChart onScreen(Camera seenThrough, Focus focused) {
        return new BlockingChart(scope, headline, variants, seenThrough, focused, false);
    }

    BlockingChart forExport(Camera seenThrough) {
        return new BlockingChart(scope, headline, variants, seenThrough, Focus.none(), true);
    }

    @Override
    public String title() {
        return "Who waited for what";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (layout().graph().vertices().isEmpty()) {
            drawing.empty(box, headline, String.join(" ", StallSummary.limits(scope)));
            return;
        }
        Palette palette = drawing.palette();
        Box rest = box;
        if (withHeadline) {
            Box below = drawing.paragraph(
                    headline, box.inset(10, 6), TextStyle.of(palette.text()).sized(14), MOST_HEADLINE_LINES);
            rest = box.below(below.y() - box.y());
        }

        Box area = rest.below(Drawing.LEGEND_HEIGHT);
        boolean isTooSmall = camera.zoom() <= 1 && layout().in(area).scaleFor(area) < SMALLEST_SCALE;
        Variant shown = isTooSmall ? variants.getLast() : variants.getFirst();
        drawing.legend(rest, keys(palette), remark(shown.leftOut));
        GraphPainter.draw(drawing, area, shown.layout.in(area), camera, focus);
    }

    private List<Drawing.Key> keys(Palette palette) {
        List<Drawing.Key> keys = new ArrayList<>(List.of(
                GraphPainter.key("Threads", Graph.Role.PLAIN, palette),
                GraphPainter.key("Waited for", Graph.Role.HUB, palette)));
        if (has(Graph.Role.CULPRIT)) {
            keys.add(GraphPainter.key("Root cause", Graph.Role.CULPRIT, palette));
        }
        if (has(Graph.Role.DANGER)) {
            keys.add(GraphPainter.key("Deadlock", Graph.Role.DANGER, palette));
        }
        return keys;
    }

    private boolean has(Graph.Role role) {
        return layout().graph().vertices().stream().anyMatch(vertex -> vertex.role() == role);
    }

    private String remark(String leftOut) {
        boolean inferred = layout().graph().edges().stream().anyMatch(Graph.Edge::dashed);
        return "Arrows lead to what is waited for"
                + (inferred ? ". Dashed: inferred" : "")
                + (leftOut.isEmpty() ? "" : ". " + leftOut + " left out");
    }
}
