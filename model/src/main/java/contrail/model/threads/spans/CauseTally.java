package contrail.model.threads.spans;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The running sum of the spans that have one cause. */
final class CauseTally {
    private final IntArrayList threads = new IntArrayList(1);
    private long nanos;
    private ThreadTimes.Stretch longest = new ThreadTimes.Stretch(0, 0, 0);

    /** The spans of one thread come together. */
    void add(int thread, int span, long spanNanos) {
        if (spanNanos == 0) {
            return;
        }
        nanos += spanNanos;
        if (threads.isEmpty() || threads.getInt(threads.size() - 1) != thread) {
            threads.add(thread);
        }
        if (spanNanos > longest.nanos()) {
            longest = new ThreadTimes.Stretch(thread, span, spanNanos);
        }
    }

    void addAll(CauseTally other) {
        nanos += other.nanos;
        threads.addAll(other.threads);
        if (other.longest.nanos() > longest.nanos()) {
            longest = other.longest;
        }
    }

    ThreadTimes.Cause toCause(StateCause why) {
        return new ThreadTimes.Cause(
                why, nanos, threads.intStream().distinct().boxed().toList(), longest);
    }
}
