package contrail.views.time;

import contrail.model.data.TimeSeries;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws one series. Values that share a pixel are drawn as their extremes, so a frame costs its pixels
 * and spikes survive.
 *
 * @param path the x and y of the line so far
 */
record SeriesPainter(
        Drawing drawing, TimeAxis axis, ValueScale scale, Series series, boolean isBaseline, List<Double> path) {
    private static final double LINE_WIDTH = 1.5;
    private static final double DOT = 4;

    /** A neighbour is drawn at most so many widths of the view away, because surfaces draw very long lines badly. */
    private static final double FARTHEST_VIEWS = 100;

    static void draw(Drawing drawing, TimeAxis axis, ValueScale scale, Series series, boolean isBaseline) {
        new SeriesPainter(drawing, axis, scale, series, isBaseline, new ArrayList<>()).draw();
    }

    private void draw() {
        TimeSeries values = series.values();
        int index = values.firstAt(axis.view().startNanos());
        int end = values.firstAt(axis.view().endNanos() + 1);
        boolean isJoined = series.shape() != Series.Shape.POINTS;
        if (isJoined && index > 0) {
            add(index - 1, index);
        }
        while (index < end) {
            long nextPixel = axis.nanos(Math.floor(x(index)) + 1);
            int next = Math.clamp(values.firstAt(nextPixel), index + 1, end);
            add(index, next);
            index = next;
        }
        if (isJoined && end < values.size()) {
            add(end, end + 1);
        }
        finish();
    }

    /** Adds values that share a pixel. */
    private void add(int from, int to) {
        TimeSeries.Extremes extremes = series.values().extremes(from, to);
        double x = x(from);
        if (series.shape() == Series.Shape.STEP && !path.isEmpty()) {
            lineTo(x, path.getLast());
        }
        if (extremes.isEmpty()) {
            finish();
        } else if (series.shape() == Series.Shape.POINTS) {
            points(x, extremes, to - from);
        } else if (series.shape() == Series.Shape.RATE) {
            lineTo(x(Math.max(0, from - 1)), scale.y(extremes.high()));
            lineTo(x(to - 1), scale.y(extremes.high()));
        } else if (to - from == 1) {
            lineTo(x, scale.y(extremes.high()));
        } else {
            double middle = (extremes.low() + extremes.high()) / 2;
            boolean endsLow = series.values().value(to - 1) < middle;
            lineTo(x, scale.y(endsLow ? extremes.high() : extremes.low()));
            lineTo(x, scale.y(endsLow ? extremes.low() : extremes.high()));
        }
    }

    private void points(double x, TimeSeries.Extremes extremes, int count) {
        double top = scale.y(extremes.high());
        double bottom = scale.y(extremes.low());
        if (count > 2) {
            drawing.fill(Math.floor(x), top, 1, bottom - top, Palette.translucent(series.colour(), 0.3));
        }
        dot(x, top);
        if (bottom != top) {
            dot(x, bottom);
        }
    }

    private void dot(double x, double y) {
        drawing.rounded(new Box(x - DOT / 2, y - DOT / 2, DOT, DOT), DOT / 2, series.colour());
    }

    private void lineTo(double x, double y) {

        path.add(x);
        path.add(y);
    }

    private void finish() {
        if (isBaseline && path.size() > 2) {
            drawing.line(series.colour(), BaselineOverlay.LINE_WIDTH, true, toArray());
        } else if (!isBaseline && path.size() == 2) {
            dot(path.getFirst(), path.getLast());
        } else if (path.size() > 2) {
            double[] line = toArray();
            if (series.shape() == Series.Shape.RATE) {
                lineTo(line[line.length - 2], scale.y(0));
                lineTo(line[0], scale.y(0));
                drawing.polygon(Palette.translucent(series.colour(), 0.22), toArray());
            }
            drawing.line(series.colour(), LINE_WIDTH, false, line);
        }
        path.clear();
    }

    private double[] toArray() {
        return path.stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** Unlike the axis's, it goes on beyond the view, so that a line leaves the view at its true slope. */
    private double x(int index) {
        double share = (series.values().time(index) - axis.view().startNanos())
                / (double) axis.view().lengthNanos();
        return axis.left() + Math.clamp(share, -FARTHEST_VIEWS, FARTHEST_VIEWS) * axis.pixels();
    }
}
