package contrail.views.pages.calls;

import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.topics.calls.MethodTimes;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.List;

/** The methods with the most total time, as bars that show their own share. */
record CallsChart(Scope scope, List<MethodTimes> methods) implements Chart {
    private static final double ROW_HEIGHT = 20;
    private static final double WIDEST_GUTTER = 300;
    private static final double TOTAL_WIDTH = 80;

    @Override
    public String title() {
        return "Traced methods by total time";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (methods.isEmpty()) {
            drawing.empty(box, scope, Topic.CALLS);
            return;
        }
        Palette palette = drawing.palette();
        List<Drawing.Key> keys = new ArrayList<>();
        String remark = "Timed methods count between the JVM's readings around the selection";
        if (!methods.stream().allMatch(MethodTimes::isTimed)) {
            keys.add(new Drawing.Key("Self", palette.user()));
            keys.add(new Drawing.Key("In traced callees", calleeColour(palette)));
            remark = "Calls that overlap the selection count whole";
        }
        if (methods.stream().anyMatch(MethodTimes::isTimed)) {
            keys.add(new Drawing.Key("Timed, with callees", palette.system()));
        }
        Box rest = drawing.legend(box, keys, remark);
        int shown = (int) Math.min(methods.size(), rest.height() / ROW_HEIGHT);
        for (MethodTimes method : methods.subList(0, shown)) {
            drawMethod(drawing, rest.top(ROW_HEIGHT), method);
            rest = rest.below(ROW_HEIGHT);
        }
    }

    private void drawMethod(Drawing drawing, Box row, MethodTimes method) {
        Palette palette = drawing.palette();
        double gutter = Math.min(WIDEST_GUTTER, row.width() / 3);
        double pixelsPerNano = (row.width() - gutter - TOTAL_WIDTH - 10)
                / Math.max(1, methods.getFirst().totalNanos());
        Box label = new Box(row.x() + 10, row.y(), gutter - 18, ROW_HEIGHT);
        Box bar = new Box(
                row.x() + gutter, row.y() + 3, Math.max(1, method.totalNanos() * pixelsPerNano), ROW_HEIGHT - 6);
        String total = method.hasTotal() ? Units.duration(method.totalNanos()) : "unknown";
        drawing.text(Names.simpleMethod(method.name()), label, palette.text());
        drawing.fill(bar, method.isTimed() ? palette.system() : calleeColour(palette));
        drawing.fill(bar.x(), bar.y(), method.selfNanos() * pixelsPerNano, bar.height(), palette.user());
        drawing.note(total, new Box(bar.right() + 6, row.y(), TOTAL_WIDTH, ROW_HEIGHT));
        String tooltip = method.name() + "\n" + Units.count(method.calls(), "call")
                + (method.isTimed() ? "; click for the reading" : "; click for the slowest");
        drawing.probe(row, (_, _) -> new Hit(tooltip, new Focus.Event(method.slowest())));
    }

    private static int calleeColour(Palette palette) {
        return palette.tint(palette.user(), 0.3);
    }
}
