package contrail.views.time;

import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.diagnosis.PartialWording;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;

/** Covers the time of a partial recording that is not read yet, which would otherwise look idle. */
public final class UnreadTime {
    private static final double STRIPE_DISTANCE = 14;
    private static final double LABEL_WIDTH = 170;
    private static final double LABEL_HEIGHT = 20;

    private UnreadTime() {}

    public static void draw(Drawing drawing, TimeAxis axis, Box row, Recording recording) {
        Origin.Partial partial = recording.origin().partial();
        long readUntil = recording.span().endNanos();
        if (partial == null || axis.view().endNanos() <= readUntil) {
            return;
        }
        Box unread = axis.bar(readUntil, axis.view().endNanos(), row);
        drawing.onTop(() -> {
            drawing.fill(unread, drawing.palette().panel());
            drawing.clipped(unread, () -> stripes(drawing, unread));
            label(drawing, unread, "Not read yet (" + PartialWording.share(partial) + ")");
        });
    }

    private static void stripes(Drawing drawing, Box box) {
        int colour = Palette.translucent(drawing.palette().border(), 0.5);
        for (double x = box.x() - box.height(); x < box.right(); x += STRIPE_DISTANCE) {
            drawing.line(colour, 1, false, x, box.bottom(), x + box.height(), box.y());
        }
    }

    private static void label(Drawing drawing, Box box, String text) {
        if (box.width() > LABEL_WIDTH && box.height() > 2 * LABEL_HEIGHT) {
            Box label = new Box(
                    box.x() + (box.width() - LABEL_WIDTH) / 2,
                    box.middle() - LABEL_HEIGHT / 2,
                    LABEL_WIDTH,
                    LABEL_HEIGHT);
            drawing.rounded(label, 3, drawing.palette().background());
            drawing.text(text, label, TextStyle.small(drawing.palette().muted()).centred());
        }
    }
}
