package contrail.model.diagnosis.compare;

import java.util.Arrays;

/** The sum of some events' weights in each slice of a {@link Side}. */
final class Series {
    private final double[] values;
    private double events;
    private double squaredWeights;

    Series(int slices) {
        values = new double[slices];
    }

    void add(int slice, double weight) {
        addUncounted(slice, weight);
        countEvents(1, weight);
    }

    void addUncounted(int slice, double amount) {
        values[slice] += amount;
    }

    void countEvents(double count, double weightOfEach) {
        events += count;
        squaredWeights += count * weightOfEach * weightOfEach;
    }

    void addAll(Series other) {
        Arrays.setAll(values, slice -> values[slice] + other.values[slice]);
        events += other.events;
        squaredWeights += other.squaredWeights;
    }

    double[] values() {
        return values;
    }

    double total() {
        double total = 0;
        for (double value : values) {
            total += value;
        }
        return total;
    }

    double events() {
        return events;
    }

    double meanWeight() {
        return events == 0 ? 0 : total() / events;
    }

    /** How the total would vary if the events came by chance. Where there was none, there might have been a typical one. */
    double countingVariance(double typicalWeight) {
        return events == 0 ? typicalWeight * typicalWeight : squaredWeights;
    }
}
