package contrail.views.time;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.text.Units;
import contrail.views.draw.Box;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import java.time.ZoneOffset;

/** Maps time to x. Every chart leaves the same gutter for labels, so that they line up. */
public record TimeAxis(TimeRange view, double left, int pixels) {
    public static final double GUTTER = 210;
    public static final double RULER_HEIGHT = 22;

    private static final double RIGHT_MARGIN = 12;
    private static final double TAG_WIDTH = 68;
    private static final double WIDEST_GUTTER_SHARE = 0.6;
    /** A view of no length is widened by this much on each side. */
    private static final long INSTANT_MARGIN_NANOS = 500_000;

    public static TimeAxis of(TimeRange view, Box box) {
        return of(view, box, Math.min(GUTTER, box.width() / 3));
    }

    /** With a gutter of another width than the usual. */
    public static TimeAxis of(TimeRange view, Box box, double wantedGutter) {
        double gutter = gutterIn(box, wantedGutter);
        TimeRange shown = view;
        if (view.lengthNanos() == 0) {
            shown = new TimeRange(view.startNanos() - INSTANT_MARGIN_NANOS, view.endNanos() + INSTANT_MARGIN_NANOS);
        }
        return new TimeAxis(shown, box.x() + gutter, (int) Math.max(1, box.width() - gutter - RIGHT_MARGIN));
    }

    /** The width that a gutter gets, which always leaves room for the plot. */
    public static double gutterIn(Box box, double wanted) {
        return Math.floor(Math.min(wanted, box.width() * WIDEST_GUTTER_SHARE));
    }

    public double x(long nanos) {
        return left + (view.clamp(nanos) - view.startNanos()) * (pixels / (double) view.lengthNanos());
    }

    public long nanos(double x) {
        return view.startNanos() + Math.round((x - left) / pixels * view.lengthNanos());
    }

    /** The index of the pixel at x, or of the nearest if x lies beside the axis. */
    public int pixelAt(double x) {
        return Math.clamp((long) (x - left), 0, pixels - 1);
    }

    public long nanosPerPixel() {
        return Math.max(1, view.lengthNanos() / pixels);
    }

    /** The part of a row that lies under the axis. */
    public Box plot(Box row) {
        return new Box(left, row.y(), pixels, row.height());
    }

    public Box gutter(Box row) {
        return new Box(row.x() + 10, row.y(), left - row.x() - 18, row.height());
    }

    /** A stretch of time in a row, at least a pixel wide. */
    public Box bar(long fromNanos, long toNanos, Box row) {
        double from = Math.min(Math.floor(x(fromNanos)), left + pixels - 1);
        return new Box(from, row.y(), Math.max(1, Math.floor(x(toNanos)) - from), row.height());
    }

    /** Draws the ruler of a recording, and marks the time that is not read yet. Returns the box below the ruler. */
    public Box ruler(Drawing drawing, Box box, Recording recording) {
        Box rest = ruler(drawing, box, recording.span().startNanos());
        UnreadTime.draw(drawing, this, rest, recording);
        return rest;
    }

    /** Draws the ruler along the top of the box, with grid lines down the rest, and returns that rest. */
    public Box ruler(Drawing drawing, Box box, long originNanos) {
        DisplayOptions display = drawing.display();
        int gridColour = drawing.palette().grid();
        // Ticks lie at round distances from the zero: the epoch on the local clock, or the start of the recording.
        long zero = display.clockTime() ? -zoneOffsetNanos(display) : originNanos;
        // Labels of microseconds and less are longer, and need more room.
        int pixelsPerTick = nanosPerPixel() < 10_000 ? 130 : 92;
        Ticks ticks = Ticks.atLeast(nanosPerPixel() * pixelsPerTick);
        String caption = display.clockTime() ? "Time (" + display.zoneAt(view.startNanos()) + ")" : "Time since start";
        drawing.note(caption, gutter(box.top(RULER_HEIGHT)));
        long lastTick = view.endNanos() - zero;
        for (long tick = ticks.firstFrom(view.startNanos() - zero); tick <= lastTick; tick += ticks.stepNanos()) {
            double x = Math.floor(x(tick + zero));
            String label = display.clockTime() ? ticks.clockLabel(tick) : ticks.elapsedLabel(tick);
            drawing.fill(x, box.y() + 6, 1, box.height() - 6, gridColour);
            if (x + 4 + TextStyle.noteWidth(label) < box.right()) {
                drawing.note(label, new Box(x + 4, box.y(), 140, RULER_HEIGHT));
            }
        }
        drawing.fill(box.x(), box.y() + RULER_HEIGHT - 1, box.width(), 1, gridColour);
        return box.below(RULER_HEIGHT);
    }

    /** Marks the selected range over a box that begins with the ruler. Its length stands below the labels. */
    public void selection(Drawing drawing, Box box, TimeRange range) {
        if (!isMarked(range)) {
            return;
        }
        shade(drawing, box, range);
        Box bar = bar(range.startNanos(), range.endNanos(), box);
        double centred = bar.x() + (bar.width() - TAG_WIDTH) / 2;
        double rightmost = Math.max(left, left + pixels - TAG_WIDTH);
        Box tag = new Box(Math.clamp(centred, left, rightmost), box.y() + RULER_HEIGHT + 1, TAG_WIDTH, 16);
        drawing.rounded(tag, 3, drawing.palette().accent());
        drawing.text(
                Units.duration(range.lengthNanos()),
                tag,
                TextStyle.small(0xFFFFFFFF).centred());
    }

    /** Marks the selected range over the box, without its length. */
    public void shade(Drawing drawing, Box box, TimeRange range) {
        if (isMarked(range)) {
            Box bar = bar(range.startNanos(), range.endNanos(), box);
            int accent = drawing.palette().accent();
            drawing.fill(bar, Palette.translucent(accent, 0.12));
            drawing.fill(bar.x(), bar.y(), 1, bar.height(), accent);
            drawing.fill(bar.right(), bar.y(), 1, bar.height(), accent);
        }
    }

    private boolean isMarked(TimeRange range) {
        return !range.equals(TimeRange.ALWAYS) && view.touches(range) && !range.equals(view);
    }

    private long zoneOffsetNanos(DisplayOptions display) {
        ZoneOffset offset = display.zone().getRules().getOffset(EpochNanos.toInstant(view.startNanos()));
        return offset.getTotalSeconds() * 1_000_000_000L;
    }
}
