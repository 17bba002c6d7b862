package contrail.views.pages.timeline;

import contrail.model.Cancellation;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.LaneNames;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Draws the labels at the left of the lanes, with the signs for selected, pinned, open and closed. */
record GutterPainter(Drawing drawing, TimeAxis axis, LaneNames names, ThreadFilter selected, int focusedThread) {
    private static final double TOGGLE_WIDTH = 22;
    private static final double INDENT = 14;
    private static final double RIGHT_MARGIN = 6;

    /** The width of the column in which no label is shortened. It measures every row, so it is not for the FX thread. */
    static double fittingWidth(List<Row> rows, TextOptions options) {
        double widest = 0;
        for (Row row : rows) {
            Cancellation.check();
            if (row instanceof Row.States states) {
                String label = ownPart(states, options).orElseGet(() -> options.shown(states.label()));
                widest = Math.max(
                        widest, indent(states) + Typeface.width(label, TextStyle.USUAL_SIZE, row instanceof Row.Pool));
            }
        }
        return Math.max(HeaderTracks.labelWidth(), widest + RIGHT_MARGIN + 2);
    }

    /** Draws the edge between the names and the lanes, by which the column is dragged. */
    static void edge(Drawing drawing, TimeAxis axis, Box box) {
        drawing.fill(
                axis.left() - 3, box.y(), 1, box.height(), drawing.palette().grid());
        drawing.probe(
                new Box(axis.left() - RIGHT_MARGIN, box.y(), RIGHT_MARGIN, box.height()),
                (_, _) -> new Hit("Drag to resize, or double-click to fit the names", new Target.NameEdge()));
    }

    /** The topmost row keeps its whole name, since the heading of its pool is out of sight. */
    void label(Row.States row, Box line, boolean isTopmost) {
        Palette palette = drawing.palette();
        Box gutter = new Box(line.x(), line.y(), axis.left() - line.x(), line.height());
        highlight(row, gutter);
        boolean isFold = row.key().equals(LaneRows.QUIET);
        double x = line.x() + indent(row);
        TextStyle style = isFold
                ? TextStyle.of(palette.muted())
                : TextStyle.of(palette.text()).boldIf(row instanceof Row.Pool);
        Box room = new Box(x, line.y(), axis.left() - x - RIGHT_MARGIN, line.height());
        TextOptions options = drawing.display().text();
        Optional<String> ownPart = isTopmost ? Optional.empty() : ownPart(row, options);
        drawing.text(ownPart.orElseGet(() -> names.fitted(row.label(), options, style, room.width())), room, style);
        if (isFold) {
            drawing.probe(
                    gutter,
                    (_, _) -> new Hit(
                            "The JVM's own threads with only idle or unknown time", new Target.Toggle(row.key())));
        } else {
            drawing.probe(
                    gutter,
                    (_, _) ->
                            new Hit(row.label(), new Target.LaneLabel(ThreadFilter.of(Arrays.stream(row.threads())))));
        }
        if (isAt(row, Row.Place.PINNED)) {
            drawing.fill(line.x(), line.y() + 2, 3, line.height() - 4, palette.accent());
        }
        if (row.canOpen()) {
            toggle(row, new Box(x - TOGGLE_WIDTH, line.y(), TOGGLE_WIDTH, line.height()));
        }
    }

    /** The name without the start that its pool shares. A name with a secret stays whole, since cutting could unmask that. */
    private static Optional<String> ownPart(Row.States row, TextOptions options) {
        if (row instanceof Row.OneThread lane
                && lane.sharedLength() > 0
                && options.shown(lane.label()).equals(lane.label())) {
            return Optional.of("…" + lane.label().substring(lane.sharedLength()));
        }
        return Optional.empty();
    }

    private static double indent(Row.States row) {
        return TOGGLE_WIDTH + (isAt(row, Row.Place.IN_POOL) ? INDENT : 0);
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

    private void toggle(Row.States row, Box box) {
        drawing.chevron(box.right() - 10, box.middle(), row.open());
        drawing.probe(box, (_, _) -> new Hit("", new Target.Toggle(row.key())));
    }
}
