package contrail.views.pages.timeline;

import contrail.model.ThreadFilter;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.LaneNames;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import java.util.Arrays;

/** Draws the labels at the left of the lanes, with the signs for selected, pinned, open and closed. */
record GutterPainter(Drawing drawing, TimeAxis axis, LaneNames names, ThreadFilter selected, int focusedThread) {
    private static final double TOGGLE_WIDTH = 22;
    private static final double INDENT = 14;

    void label(Row.States row, Box line) {
        Palette palette = drawing.palette();
        Box gutter = new Box(line.x(), line.y(), axis.left() - line.x(), line.height());
        highlight(row, gutter);
        double x = line.x() + TOGGLE_WIDTH + (isAt(row, Row.Place.IN_POOL) ? INDENT : 0);
        TextStyle style = TextStyle.of(palette.text()).boldIf(row instanceof Row.Pool);
        Box room = new Box(x, line.y(), axis.left() - x - 6, line.height());
        drawing.text(names.fitted(row.label(), drawing.display().text(), style, room.width()), room, style);
        drawing.probe(
                gutter,
                (_, _) -> new Hit(row.label(), new Target.LaneLabel(ThreadFilter.of(Arrays.stream(row.threads())))));
        if (isAt(row, Row.Place.PINNED)) {
            drawing.fill(line.x(), line.y() + 2, 3, line.height() - 4, palette.accent());
        }
        if (row.canOpen()) {
            toggle(row, new Box(x - TOGGLE_WIDTH, line.y(), TOGGLE_WIDTH, line.height()));
        }
    }

    private static boolean isAt(Row.States row, Row.Place place) {
        return row instanceof Row.OneThread lane && lane.place() == place;
    }

    private void highlight(Row.States row, Box gutter) {
        Palette palette = drawing.palette();
        if (!selected.isAll() && Arrays.stream(row.threads()).anyMatch(selected::includes)) {
            drawing.fill(gutter, palette.tint(palette.accent(), 0.2));
        } else if (row instanceof Row.OneThread lane && lane.thread() == focusedThread) {
            drawing.fill(gutter, palette.tint(palette.muted(), 0.12));
        }
    }

    /** A chevron that points down when the row is open, and right when it is closed. */
    private void toggle(Row.States row, Box box) {
        double x = box.right() - 10;
        double y = box.middle();
        double[] down = {x - 4, y - 2, x, y + 2, x + 4, y - 2};
        double[] right = {x - 2, y - 4, x + 2, y, x - 2, y + 4};
        drawing.line(drawing.palette().muted(), 1.3, false, row.open() ? down : right);
        drawing.probe(box, (_, _) -> new Hit("", new Target.Toggle(row.key())));
    }
}
