package contrail.model.threads.stalls;

import contrail.model.ThreadFilter;
import contrail.model.TimeRange;

/**
 * The stretch in which a stall stood well above its usual level; for a steady stall, all of it.
 *
 * @param nanos the stalled time inside the window
 * @param typicalNanos the length of the wait in which a stalled thread typically found itself
 * @param typicalBeforeNanos the same outside the window; 0 if nobody waited there
 * @param whole the same lengths as the threads lived through them, pauses of the VM included
 * @param cap the number of threads that waited at once nearly all the time, and never more; 0 if there is no such limit
 */
public record Incident(
        TimeRange window,
        boolean steady,
        long nanos,
        ThreadFilter threads,
        long typicalNanos,
        long typicalBeforeNanos,
        long longestNanos,
        Whole whole,
        int cap) {
    /** Rules judge waits without the pauses in them, and sentences tell them whole. */
    public record Whole(long typicalNanos, long typicalBeforeNanos, long longestNanos) {}

    /** How many threads were stalled on average. */
    public double level() {
        return nanos / (double) Math.max(1, window.lengthNanos());
    }

    public int threadCount() {
        return (int) threads.chosen().count();
    }
}
