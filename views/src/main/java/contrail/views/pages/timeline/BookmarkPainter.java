package contrail.views.pages.timeline;

import contrail.model.data.Bookmark;
import contrail.model.data.text.ControlCharacters;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.TextStyle;
import contrail.views.time.TimeAxis;
import java.util.List;

/** Draws each bookmark as a flag on a line, with its note beside the flag. */
final class BookmarkPainter {
    private static final double FLAG_WIDTH = 9;

    private static final double NOTE_HEIGHT = 16;
    private static final double WIDEST_NOTE = 260;
    private static final double NARROWEST_NOTE = 40;
    private static final double PADDING = 4;
    private static final int NOTE_ROWS = 3;

    private BookmarkPainter() {}

    /** The bookmarks are in view, and in order of time. The box begins with the ruler, and the notes lie just below that. */
    static void draw(Drawing drawing, TimeAxis axis, Box box, List<Bookmark> bookmarks) {
        int colour = drawing.palette().system();
        for (Bookmark bookmark : bookmarks) {
            double x = Math.floor(axis.x(bookmark.nanos()));
            drawing.fill(x, box.y(), 1, box.height(), colour);
            drawing.polygon(colour, x, box.y(), x + FLAG_WIDTH, box.y() + 4, x, box.y() + 8);
        }
        double[] rowEnds = new double[NOTE_ROWS];
        for (Bookmark bookmark : bookmarks) {
            if (!bookmark.note().isEmpty()) {
                drawNote(
                        drawing,
                        box.below(TimeAxis.RULER_HEIGHT),
                        Math.floor(axis.x(bookmark.nanos())),
                        bookmark.note(),
                        rowEnds);
            }
        }
    }

    /** A note takes the first row that has room, and lies left of its line at the right edge. */
    private static void drawNote(Drawing drawing, Box area, double x, String note, double[] rowEnds) {
        String text = ControlCharacters.blanked(drawing.display().text().shown(note));
        double wanted = Math.min(WIDEST_NOTE, TextStyle.noteWidth(text) + 2 * PADDING + 1);
        double width = Math.max(NARROWEST_NOTE, wanted);
        double left = x + width <= area.right() ? x : x - width + 1;
        for (int row = 0; row < rowEnds.length; row++) {
            if (rowEnds[row] <= left) {
                rowEnds[row] = left + width + PADDING;
                Box label = new Box(left, area.y() + row * (NOTE_HEIGHT + 1), width, NOTE_HEIGHT);
                drawing.fill(label, drawing.palette().background());
                drawing.outline(label, 1, drawing.palette().system());
                drawing.text(
                        text,
                        label.inset(PADDING, 0),
                        TextStyle.small(drawing.palette().text()));
                return;
            }
        }
    }
}
