package contrail.views.pages.timeline;

import contrail.model.TimeRange;
import contrail.model.data.facts.Calls;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.threads.spans.NestedBars;
import contrail.model.threads.spans.Spans;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.time.TimeAxis;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Draws the calls and events under a thread, and the marks on its lane. It costs the pixels and not the events. */
record BarPainter(Drawing drawing, TimeAxis axis, NestedBars bars) {
    /** A narrower bar is a plain tick. */
    private static final double NARROWEST_SHAPE = 3;

    private static final double POINT_WIDTH = 7;
    /** The pointer finds a bar from this many pixels away. */
    private static final int REACH = 3;

    void level(Row.Bars row, Box box, Focus focus) {
        Spans spans = bars.levels(row.thread()).get(row.level());
        int tick = drawing.palette().tint(drawing.palette().user(), 0.6);
        forEachVisible(spans, box, (bar, index) -> {
            if (bar.width() < NARROWEST_SHAPE) {
                drawing.fill(bar, tick);
            } else {
                labelledBar(bars.event(spans, index), bars.label(spans, index), bar, focus);
            }
        });
        drawing.probe(axis.plot(box), (x, _) -> barAt(spans, x));
    }

    void marks(int thread, Box box) {
        Spans spans = bars.marks(thread);
        if (spans.size() > 0) {
            forEachVisible(
                    spans,
                    box,
                    (bar, _) -> drawing.fill(
                            bar.x(),
                            box.y() + 3,
                            2,
                            box.height() - 6,
                            drawing.palette().muted()));
            drawing.probe(axis.plot(box), (x, _) -> barAt(spans, x));
        }
    }

    /** Where a call's entry or exit is missing, its bar ends in a point. */
    private void labelledBar(EventRef event, String label, Box bar, Focus focus) {
        Palette palette = drawing.palette();
        int colour = event.is(Calls.THREW) ? palette.tint(palette.danger(), 0.5) : palette.named(label);
        double point = Math.min(POINT_WIDTH, bar.width() / 3);
        double leftPoint = event.is(Calls.NO_ENTRY) ? point : 0;
        double rightPoint = event.is(Calls.NO_EXIT) ? point : 0;
        double end = bar.right() - 1;
        double left = bar.x() + leftPoint;
        double right = end - rightPoint;
        double top = bar.y();
        double middle = bar.middle();
        double bottom = bar.bottom();
        drawing.polygon(colour, left, top, right, top, end, middle, right, bottom, left, bottom, bar.x(), middle);
        drawing.text(label, bar.inset(4 + leftPoint, 0), TextStyle.small(palette.text()));
        if (focus.equals(new Focus.Event(event))) {
            drawing.outline(bar, 2, palette.text());
        }
    }

    /** Visits at most one span per pixel. */
    private void forEachVisible(Spans spans, Box row, ObjIntConsumer<Box> visitor) {
        TimeRange view = axis.view();
        int index = spans.firstEndingAfter(view.startNanos() - 1);
        while (index < spans.size() && spans.start(index) <= view.endNanos()) {
            Box bar = axis.bar(spans.start(index), spans.end(index), row);
            visitor.accept(bar, index);
            long drawnUntil = Math.min(axis.nanos(bar.right()) - 1, view.endNanos());
            index = spans.firstEndingAfter(drawnUntil, index + 1);
        }
    }

    private @Nullable Hit barAt(Spans spans, double x) {
        int index = spans.near(axis.nanos(x), REACH * axis.nanosPerPixel());
        if (index < 0) {
            return null;
        }
        EventRef event = bars.event(spans, index);
        String tooltip = bars.label(spans, index) + "\n" + drawing.display().time(event.start());
        if (event.duration() > 0) {
            boolean incomplete = event.is(Calls.NO_ENTRY) || event.is(Calls.NO_EXIT);
            tooltip += (incomplete ? ", at least " : ", ") + Units.duration(event.duration());
        }
        return new Hit(tooltip, new Focus.Event(event));
    }
}
