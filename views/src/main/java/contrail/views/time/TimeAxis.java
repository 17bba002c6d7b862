package contrail.views.time;

import contrail.model.EpochNanos;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.views.draw.Box;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;

/** Maps time to x. Every chart leaves the same gutter for labels, so that they line up. */
public record TimeAxis(TimeRange view, double left, int pixels) {
    public static final double GUTTER = 210;
    public static final double RULER_HEIGHT = 22;

    private static final long[] CLOCK_STEPS_SECONDS = {
        1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400
    };

    public static TimeAxis of(TimeRange view, Box box) {
        double gutter = Math.floor(Math.min(GUTTER, box.width() / 3));
        return new TimeAxis(
                view.lengthNanos() > 0 ? view : new TimeRange(view.startNanos() - 500_000, view.endNanos() + 500_000),
                box.x() + gutter,
                (int) Math.max(1, box.width() - gutter - 12));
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

    /** Draws the ruler along the top of the box, with grid lines down the rest, and returns that rest. */
    public Box ruler(Drawing drawing, Box box, long originNanos) {
        DisplayOptions display = drawing.display();
        long origin = display.clockTime()
                ? -display.zone()
                                .getRules()
                                .getOffset(EpochNanos.toInstant(view.startNanos()))
                                .getTotalSeconds()
                        * 1_000_000_000L
                : originNanos;
        long step = step(nanosPerPixel() * (nanosPerPixel() < 10_000 ? 130 : 92));
        drawing.note(
                display.clockTime() ? "Time (" + display.zoneAt(view.startNanos()) + ")" : "Time since start",
                gutter(box.top(RULER_HEIGHT)));
        for (long tick = Math.ceilDiv(view.startNanos() - origin, step) * step;
                tick + origin <= view.endNanos();
                tick += step) {
            double x = Math.floor(x(tick + origin));
            String label = label(tick, step, display.clockTime());
            drawing.fill(x, box.y() + 6, 1, box.height() - 6, drawing.palette().grid());
            if (x + 4 + Typeface.width(label, 11, false) < box.right()) {
                drawing.note(label, new Box(x + 4, box.y(), 140, RULER_HEIGHT));
            }
        }
        drawing.fill(
                box.x(),
                box.y() + RULER_HEIGHT - 1,
                box.width(),
                1,
                drawing.palette().grid());
        return box.below(RULER_HEIGHT);
    }

    /** Marks the selected range over the box, with its length. */
    public void selection(Drawing drawing, Box box, TimeRange range) {
        if (range.equals(TimeRange.ALWAYS)
                || !view.touches(range.startNanos(), range.endNanos())
                || range.equals(view)) {
            return;
        }
        Box bar = bar(range.startNanos(), range.endNanos(), box);
        int accent = drawing.palette().accent();
        drawing.fill(bar, Palette.translucent(accent, 0.12));
        drawing.fill(bar.x(), bar.y(), 1, bar.height(), accent);
        drawing.fill(bar.right(), bar.y(), 1, bar.height(), accent);
        Box tag = new Box(
                Math.clamp(bar.x() + bar.width() / 2 - 34, left, Math.max(left, left + pixels - 68)),
                box.y() + 3,
                68,
                16);
        drawing.rounded(tag, 3, accent);
        drawing.text(
                Units.duration(range.lengthNanos()),
                tag,
                TextStyle.small(0xFFFFFFFF).centred());
    }

    private static long step(long leastNanos) {
        for (long power = 1; power < 1_000_000_000; power *= 10) {
            for (long multiple : new long[] {1, 2, 5}) {
                if (power * multiple >= leastNanos) {
                    return power * multiple;
                }
            }
        }
        long day = 86_400_000_000_000L;
        return Arrays.stream(CLOCK_STEPS_SECONDS)
                .map(seconds -> seconds * 1_000_000_000)
                .filter(step -> step >= leastNanos)
                .findFirst()
                .orElse(Math.ceilDiv(leastNanos, day) * day);
    }

    private static String label(long nanos, long step, boolean clock) {
        int decimals = Math.max(0, 10 - Long.toString(step).length());
        if (!clock) {
            return step >= 60_000_000_000L
                    ? nanos / 60_000_000_000L + " min"
                    : BigDecimal.valueOf(nanos, 9)
                                    .setScale(decimals, RoundingMode.DOWN)
                                    .toPlainString() + " s";
        }
        String pattern =
                step >= 21_600e9 ? "MM-dd HH:mm" : decimals == 0 ? "HH:mm:ss" : "HH:mm:ss." + "S".repeat(decimals);
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(EpochNanos.toInstant(nanos).atOffset(ZoneOffset.UTC));
    }
}
