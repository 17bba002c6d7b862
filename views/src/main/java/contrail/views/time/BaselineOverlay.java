package contrail.views.time;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.CpuLoad;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.topics.cpu.CpuSeries;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lays a baseline over a time chart as dashed lines, start to start.
 *
 * @param shiftNanos what is added to a time of the baseline to place it on the chart
 */
public record BaselineOverlay(Scope before, long shiftNanos) {
    static final double LINE_WIDTH = 1.2;
    private static final double OPACITY = 0.7;

    /** Null without a baseline. May look at every thread, so not for the FX thread. */
    public static @Nullable BaselineOverlay of(@Nullable ComparedScopes compared) {
        return compared == null ? null : new BaselineOverlay(compared.before(), compared.shiftNanos());
    }

    public static Drawing.Key key(Palette palette) {
        return Drawing.Key.dashed("Baseline", colour(palette));
    }

    public static int colour(Palette palette) {
        return Palette.translucent(palette.text(), OPACITY);
    }

    /** The same pixels, in the baseline's own time. */
    public TimeAxis axis(TimeAxis axis) {
        return new TimeAxis(axis.view().shifted(-shiftNanos), axis.left(), axis.pixels());
    }

    /** The part of a row that the baseline covers. */
    public Box covered(TimeAxis axis, Box row) {
        TimeAxis own = axis(axis);
        double left = own.x(before.recordedRange().startNanos());
        return new Box(left, row.y(), own.x(before.recordedRange().endNanos()) - left, row.height());
    }

    /** What the baseline has under the axis, a value for each pixel, with NaN where it does not reach. */
    public float[] perPixel(TimeAxis axis, BiFunction<TimeRange, Integer, float[]> source) {
        TimeAxis own = axis(axis);
        float[] values = source.apply(own.view(), own.pixels()).clone();
        for (int pixel = 0; pixel < values.length; pixel++) {
            if (!before.recordedRange().contains(own.nanos(own.left() + pixel + 0.5))) {
                values[pixel] = Float.NaN;
            }
        }
        return values;
    }

    /** The highest of such values, or zero. */
    public static float highest(float[] values) {
        float highest = 0;
        for (float value : values) {
            highest = value > highest ? value : highest;
        }
        return highest;
    }

    /** Draws values per pixel on a scale from zero to the top, and adds them to the plot's tooltips. */
    public static void trace(Drawing drawing, Box plot, float[] values, double top, DoubleFunction<String> wording) {
        List<Double> path = new ArrayList<>();
        int runStart = 0;
        for (int pixel = 1; pixel <= values.length; pixel++) {
            float value = values[runStart];
            if (pixel < values.length && Float.compare(values[pixel], value) == 0) {
                continue;
            }
            if (Float.isNaN(value)) {
                finish(drawing, path);
            } else {
                double y = plot.bottom() - Math.min(1, value / top) * plot.height();
                path.addAll(List.of(plot.x() + runStart, y, plot.x() + pixel, y));
            }
            runStart = pixel;
        }
        finish(drawing, path);
        if (values.length > 0) {
            drawing.addToTooltips(plot, x -> {
                float value = values[Math.clamp((long) (x - plot.x()), 0, values.length - 1)];
                return "Baseline: " + (Float.isNaN(value) ? "not recorded" : wording.apply(value));
            });
        }
    }

    private static void finish(Drawing drawing, List<Double> path) {
        if (!path.isEmpty()) {
            drawing.line(
                    colour(drawing.palette()),
                    LINE_WIDTH,
                    true,
                    path.stream().mapToDouble(Double::doubleValue).toArray());
            path.clear();
        }
    }

    /** The load of a machine of another size is drawn as the same number of cores on the one with this load. */
    public void traceCpu(Drawing drawing, TimeAxis axis, Box plot, CpuLoad load, DoubleFunction<String> wording) {
        CpuLoad old = before.facts().cpuLoad();
        float[] shares = perPixel(
                axis,
                (range, pixels) -> new CpuSeries(old).envelope(range, pixels).jvmMax());
        boolean sizesAreKnown = old.processors() > 0 && load.processors() > 0;
        double top = sizesAreKnown ? load.processors() / (double) old.processors() : 1;
        trace(drawing, plot, shares, top, share -> "JVM " + wording.apply(share / top));
    }
}
