package contrail.views.pages.calls;

import contrail.model.Names;
import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.calls.MethodTimes;
import contrail.model.facts.Topic;
import contrail.model.table.EventRef;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import java.util.List;

/** The methods with the most total time, as bars that show their own share. */
record CallsChart(Scope scope, List<MethodTimes> methods) implements Chart {
    private static final double ROW_HEIGHT = 20;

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
        Box row = drawing.legend(
                box,
                List.of(
                        new Drawing.Key("Self", palette.user()),
                        new Drawing.Key("In traced callees", palette.tint(palette.user(), 0.3))),
                "Calls that overlap the selection count whole");
        double left = Math.min(300, box.width() / 3);
        double perNano =
                (box.width() - left - 90) / Math.max(1, methods.getFirst().totalNanos());
        for (MethodTimes method : methods.subList(0, (int) Math.min(methods.size(), row.height() / ROW_HEIGHT))) {
            drawing.text(
                    Names.simpleMethod(method.name()),
                    new Box(box.x() + 10, row.y(), left - 18, ROW_HEIGHT),
                    palette.text());
            Box bar = new Box(box.x() + left, row.y() + 3, Math.max(1, method.totalNanos() * perNano), ROW_HEIGHT - 6);
            drawing.fill(bar, palette.tint(palette.user(), 0.3));
            drawing.fill(bar.x(), bar.y(), method.selfNanos() * perNano, bar.height(), palette.user());
            drawing.note(
                    method.complete().count() == 0 ? "unknown" : Units.duration(method.totalNanos()),
                    new Box(bar.right() + 6, row.y(), 80, ROW_HEIGHT));
            drawing.probe(
                    row.top(ROW_HEIGHT),
                    (_, _) -> new Hit(
                            method.name() + "\n" + Units.count(method.calls(), "call") + "; click for the slowest",
                            new Focus.Event(new EventRef(method.table(), method.slowestRow()))));
            row = row.below(ROW_HEIGHT);
        }
    }
}
