package contrail.views.time;

import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;

/** One named series of a {@link SeriesPlot}. */
public record Series(String name, int colour, Shape shape, TimeSeries values) {
    /** What holds between two values. */
    public enum Shape {
        /** Readings of a level, joined by straight lines. */
        LINE,
        /** Each value holds until the next. */
        STEP,
        /** Each value holds since the one before, as a rate does, and is filled down to zero. The first only marks the start. */
        RATE,
        /** Nothing: the values belong to separate events. */
        POINTS
    }

    /** The index whose value a reader takes for this time, or -1 if there is none. */
    int indexAt(long nanos) {
        int next = values.firstAt(nanos);
        boolean isOutside = next == 0 || next == values.size();
        return switch (shape) {
            case STEP -> isOutside ? -1 : values.firstAt(nanos + 1) - 1;
            case RATE -> isOutside ? -1 : next;
            case LINE, POINTS -> nearest(next, nanos);
        };
    }

    /** The extremes of what is drawn in the view, to which the neighbours outside it can belong. */
    TimeSeries.Extremes extremesIn(TimeRange view) {
        int from = values.firstAt(view.startNanos());
        int to = values.firstAt(view.endNanos() + 1);
        int before = shape == Shape.LINE || shape == Shape.STEP ? 1 : 0;
        int after = shape == Shape.LINE || shape == Shape.RATE ? 1 : 0;
        return values.extremes(Math.max(0, from - before), Math.min(values.size(), to + after));
    }

    private int nearest(int next, long nanos) {
        if (next == values.size()) {
            return next - 1;
        }
        boolean isEarlierNearer = next > 0 && nanos - values.time(next - 1) < values.time(next) - nanos;
        return isEarlierNearer ? next - 1 : next;
    }
}
