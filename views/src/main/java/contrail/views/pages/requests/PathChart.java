package contrail.views.pages.requests;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.data.text.Units;
import contrail.model.topics.requests.Hop;
import contrail.model.topics.requests.Request;
import contrail.model.topics.requests.RequestWording;
import contrail.model.topics.requests.Step;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import java.util.List;

/** One request from its start to its end, with a row for each thread that it waited for. */
record PathChart(Request request, List<Hop> hops) implements Chart {
    private static final double TITLE_HEIGHT = 24;
    private static final double LABEL_HEIGHT = 18;
    private static final double BAR_HEIGHT = 20;
    private static final double NARROWEST_LABEL = 50;

    static PathChart of(Request request) {
        return new PathChart(request, Hop.pathOf(request));
    }

    @Override
    public String title() {
        return "The path of a request";
    }

    @Override
    public Scope scope() {
        return new Scope(request.recording(), request.range(), ThreadFilter.of(request.thread()));
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        TextOptions text = drawing.display().text();
        Box rest = box.inset(10, 4);
        drawing.text(
                text.shown(RequestWording.title(request)),
                rest.top(TITLE_HEIGHT),
                TextStyle.of(drawing.palette().text()).bold());
        rest = rest.below(TITLE_HEIGHT);
        for (Hop hop : hops) {
            if (rest.height() >= LABEL_HEIGHT + BAR_HEIGHT) {
                drawing.note(text.shown(RequestWording.hop(hop)), rest.top(LABEL_HEIGHT));
                drawSteps(drawing, hop, rest.below(LABEL_HEIGHT).top(BAR_HEIGHT));
                rest = rest.below(LABEL_HEIGHT + BAR_HEIGHT + 2);
            }
        }
    }

    private void drawSteps(Drawing drawing, Hop hop, Box row) {
        Palette palette = drawing.palette();
        double drawnTo = row.x();
        for (Step step : hop.steps()) {
            double left = x(step.range().startNanos(), row);
            double right = x(step.range().endNanos(), row);
            if (right - drawnTo < 1) {
                continue;
            }
            drawnTo = right;
            Box bar = new Box(Math.min(left, right - 1), row.y(), Math.max(1, right - left), row.height());
            int colour = step.state() == ThreadState.UNKNOWN ? palette.border() : palette.state(step.state());
            String words =
                    drawing.display().text().shown(Units.duration(step.range().lengthNanos()) + " " + step.doing());
            drawing.fill(bar.x(), bar.y(), bar.width() > 3 ? bar.width() - 1 : bar.width(), bar.height(), colour);
            if (bar.width() >= NARROWEST_LABEL) {
                drawing.text(words, bar.inset(4, 0), TextStyle.small(Palette.on(colour)));
            }
            Focus focus = step.event() != null && hop.recording().equals(request.recording())
                    ? new Focus.Event(step.event())
                    : null;
            drawing.probe(bar, (_, _) -> new Hit(words, focus));
        }
    }

    private double x(long nanos, Box row) {
        return row.x()
                + row.width()
                        * (request.range().clamp(nanos) - request.range().startNanos())
                        / Math.max(1, request.nanos());
    }
}
