package contrail.views.time;

import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.views.draw.Box;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Series of one unit over time, with a legend, a scale and a tooltip. Several can share one axis, each in its row. */
public record SeriesPlot(
        String title,
        PlotUnit unit,
        List<Series> series,
        @Nullable Baseline baseline) {
    /** The baseline's lines, in its own time. */
    public record Baseline(BaselineOverlay overlay, List<Series> series) {}

    /** How far the pointer may be from a separate event's dot, in pixels. */
    private static final int REACH = 6;

    private static final double MARGIN = 7;
    private static final double BASELINE_OPACITY = 0.45;

    public SeriesPlot {
        series = List.copyOf(series);
    }

    public SeriesPlot(String title, PlotUnit unit, List<Series> series) {
        this(title, unit, series, null);
    }

    /** Leaves out the series that have no value. */
    public static SeriesPlot of(String title, PlotUnit unit, Series... all) {
        return new SeriesPlot(
                title,
                unit,
                Stream.of(all).filter(one -> one.values().size() > 0).toList());
    }

    /** Adds the lines of the baseline's plot of the same title, if any. Separate events make no line, and are left out. */
    public SeriesPlot over(@Nullable BaselineOverlay overlay, List<SeriesPlot> baselinePlots) {
        List<Series> lines = baselinePlots.stream()
                .filter(plot -> plot.title.equals(title))
                .flatMap(plot -> plot.series.stream())
                .filter(one -> one.shape() != Series.Shape.POINTS)
                .toList();
        return overlay == null || lines.isEmpty()
                ? this
                : new SeriesPlot(title, unit, series, new Baseline(overlay, lines));
    }

    /** Draws the title and the legend along the top of the row, and the plot below. Returns the plot's box. */
    public Box draw(Drawing drawing, TimeAxis axis, Box row, String remark) {
        Box heading = row.top(Drawing.LEGEND_HEIGHT);
        drawing.text(
                title,
                axis.gutter(heading),
                TextStyle.of(drawing.palette().text()).bold());
        List<Drawing.Key> keys = new ArrayList<>(keys());
        if (baseline != null) {
            keys.add(BaselineOverlay.key(drawing.palette()));
        }
        drawing.legend(axis.plot(heading), keys, remark);
        Box body = row.below(heading.height()).inset(0, MARGIN);
        Box plot = axis.plot(body);
        ValueScale scale = ValueScale.of(plot, unit, extremes(axis));
        scale.draw(drawing, axis.gutter(body), unit);
        drawSeries(drawing, axis, scale);
        return plot;
    }

    /** Draws only the series and their tooltips, for a track that has its own labels and scale. */
    public void drawTrack(Drawing drawing, TimeAxis axis, Box plot, TrackScale scale) {
        drawSeries(drawing, axis, new ValueScale(plot, scale.step(), 0, scale.steps()));
    }

    public List<Drawing.Key> keys() {
        return series.stream()
                .map(one -> new Drawing.Key(one.name(), one.colour()))
                .toList();
    }

    /** The highest value in view, also of the baseline; at least 0. */
    public double highest(TimeAxis axis) {
        return extremes(axis).with(0).high();
    }

    private TimeSeries.Extremes extremes(TimeAxis axis) {
        TimeSeries.Extremes extremes = baselineExtremes(axis);
        for (Series one : series) {
            extremes = extremes.with(one.extremesIn(axis.view()));
        }
        return extremes;
    }

    private void drawSeries(Drawing drawing, TimeAxis axis, ValueScale scale) {
        Box plot = scale.plot();
        drawing.clipped(
                plot.inset(0, -3), () -> series.forEach(one -> SeriesPainter.draw(drawing, axis, scale, one, false)));
        drawing.probe(plot, (x, _) -> new Hit(describe(drawing.display(), axis, x), null));
        if (baseline != null) {
            drawBaseline(drawing, axis, plot, scale, baseline);
        }
    }

    private TimeSeries.Extremes baselineExtremes(TimeAxis axis) {
        TimeSeries.Extremes extremes = TimeSeries.Extremes.NONE;
        if (baseline != null) {
            TimeRange view = baseline.overlay.axis(axis).view();
            TimeRange range = baseline.overlay.before().recordedRange();
            TimeRange shown = range.clamp(view);
            for (Series one : baseline.series) {
                extremes = extremes.with(one.extremesIn(shown));
            }
        }
        return extremes;
    }

    private void drawBaseline(Drawing drawing, TimeAxis axis, Box plot, ValueScale scale, Baseline lines) {
        TimeAxis own = lines.overlay.axis(axis);
        Box covered = lines.overlay.covered(axis, plot);
        for (Series one : lines.series) {
            Series line = new Series(one.name(), baselineColour(one, drawing.palette()), one.shape(), one.values());
            drawing.clipped(covered.inset(0, -3), () -> SeriesPainter.draw(drawing, own, scale, line, true));
            drawing.addToTooltips(covered, x -> "Baseline, " + one.name() + ": " + reading(one, own, x));
        }
    }

    /** Among several lines, each takes the colour of its counterpart. */
    private int baselineColour(Series line, Palette palette) {
        return series.stream()
                .filter(one -> series.size() > 1 && one.name().equals(line.name()))
                .findFirst()
                .map(one -> Palette.translucent(one.colour(), BASELINE_OPACITY))
                .orElse(BaselineOverlay.colour(palette));
    }

    private String describe(DisplayOptions display, TimeAxis axis, double x) {
        List<String> lines = new ArrayList<>();
        lines.add(display.time(axis.nanos(x)));
        for (Series one : series) {
            lines.add(one.name() + ": " + reading(one, axis, x));
        }
        return String.join("\n", lines);
    }

    /** Where values share the pixel, gives their extremes, which are what is drawn. */
    private String reading(Series one, TimeAxis axis, double pointerX) {
        TimeSeries values = one.values();
        int index = one.indexAt(axis.nanos(pointerX));
        double x = pointerX;
        if (index >= 0 && one.shape() == Series.Shape.LINE && isBeyondEnds(values, axis, x)) {
            return "not recorded";
        }
        if (index >= 0 && one.shape() == Series.Shape.POINTS) {
            x = axis.x(values.time(index));
            if (Math.abs(x - pointerX) > REACH) {
                return "none here";
            }
        }
        int from = values.firstAt(axis.nanos(Math.floor(x)));
        int to = values.firstAt(axis.nanos(Math.floor(x) + 1));
        TimeSeries.Extremes extremes = values.extremes(from, to);
        if (extremes.low() < extremes.high()) {
            return unit.format(extremes.low()) + " to " + unit.format(extremes.high());
        }
        return index < 0 || Double.isNaN(values.value(index)) ? "not recorded" : unit.format(values.value(index));
    }

    private static boolean isBeyondEnds(TimeSeries values, TimeAxis axis, double x) {
        return x < axis.x(values.time(0)) - REACH || x > axis.x(values.time(values.size() - 1)) + REACH;
    }
}
