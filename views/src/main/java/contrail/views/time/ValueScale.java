package contrail.views.time;

import contrail.model.data.TimeSeries;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;

/** Maps values to y. It runs in round steps, and always includes zero. */
record ValueScale(Box plot, double step, int firstStep, int lastStep) {
    private static final double LEAST_STEP_HEIGHT = 26;
    private static final int MOST_STEPS = 6;

    static ValueScale of(Box plot, PlotUnit unit, TimeSeries.Extremes extremes) {
        TimeSeries.Extremes shown = extremes.with(0);
        double high = shown.high() == shown.low() ? 1 : shown.high();
        int steps = Math.clamp((long) (plot.height() / LEAST_STEP_HEIGHT), 1, MOST_STEPS);
        double step = unit.stepOfAtLeast(high / steps - shown.low() / steps);
        return new ValueScale(plot, step, (int) Math.floor(shown.low() / step), (int) Math.ceil(high / step));
    }

    double y(double value) {
        return plot.bottom() - plot.height() * (value / step - firstStep) / (lastStep - firstStep);
    }

    void draw(Drawing drawing, Box gutter, PlotUnit unit) {
        int gridColour = Palette.translucent(drawing.palette().muted(), 0.22);
        for (int line = firstStep; line <= lastStep; line++) {
            double y = Math.round(y(line * step));
            drawing.fill(plot.x(), y, plot.width(), 1, gridColour);
            drawing.noteRight(unit.format(line * step), new Box(gutter.x(), y - 7, gutter.width(), 14));
        }
    }
}
