package contrail.views.draw;

import java.util.List;

/** Lays out a legend: its keys from the left, then a remark in the room that is left. */
final class Legend {
    private static final double HEIGHT = Drawing.LEGEND_HEIGHT;
    private static final double MARGIN = 10;
    private static final double SWATCH_SIZE = 10;
    private static final double LABEL_INDENT = 14;

    private Legend() {}

    static void draw(Drawing drawing, Box box, List<Drawing.Key> keys, String remark) {
        double x = box.x() + MARGIN;
        for (Drawing.Key key : keys) {
            double width = Typeface.width(key.label(), TextStyle.SMALL_SIZE, false) + 2 * LABEL_INDENT;
            Box entry = new Box(x, box.y(), Math.min(width, box.right() - x), HEIGHT);
            drawKey(drawing, entry, key);
            x = entry.right();
        }
        Box rest = new Box(x + 8, box.y(), box.right() - x - 8 - MARGIN, HEIGHT);
        drawing.noteRight(remark, rest);
        if (!remark.isEmpty()) {
            drawing.probe(rest, (_, _) -> new Hit(remark, null));
        }
    }

    private static void drawKey(Drawing drawing, Box entry, Drawing.Key key) {
        double top = entry.middle() - SWATCH_SIZE / 2;
        Box border = new Box(entry.x(), top, Math.min(SWATCH_SIZE, entry.width()), SWATCH_SIZE);
        Box swatch = new Box(entry.x() + 0.5, top + 0.5, Math.min(SWATCH_SIZE - 1, entry.width()), SWATCH_SIZE - 1);
        if (key.isDashed()) {
            drawing.line(key.colour(), 1.5, true, border.x() - 4, entry.middle(), border.right() + 1, entry.middle());
        } else {
            drawing.rounded(border, 2, drawing.palette().border());
            drawing.rounded(swatch, 2, key.colour());
        }
        drawing.note(key.label(), new Box(entry.x() + LABEL_INDENT, entry.y(), entry.width() - LABEL_INDENT, HEIGHT));
        if (key.subject() != null) {
            drawing.probe(entry, (_, _) -> new Hit("Click to show or hide", key.subject()));
        }
    }
}
