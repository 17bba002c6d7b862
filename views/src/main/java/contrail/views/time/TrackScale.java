package contrail.views.time;

/** The scale of a low track, from zero to a round top. */
public record TrackScale(PlotUnit unit, double step, int steps) {
    private static final int MOST_STEPS = 4;

    /** The highest value must be above zero. */
    public static TrackScale reaching(PlotUnit unit, double highest) {
        double step = unit.stepOfAtLeast(highest / MOST_STEPS);
        return new TrackScale(unit, step, (int) Math.ceil(highest / step));
    }

    public double top() {
        return step * steps;
    }

    /** The values as parts of the top. */
    public float[] shares(float[] values) {
        float[] shares = new float[values.length];
        for (int index = 0; index < values.length; index++) {
            shares[index] = (float) (values[index] / top());
        }
        return shares;
    }
}
