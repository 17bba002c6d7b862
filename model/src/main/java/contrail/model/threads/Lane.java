package contrail.model.threads;

import contrail.model.ThreadState;
import contrail.model.TimeRange;
import java.util.List;

/** One thread's states over time. A gap between spans is unknown. Running totals make any sum cost a search. */
public final class Lane {
    static final int KNOWN_STATES = ThreadState.UNKNOWN.ordinal();

    private static final int STATE_BITS = 3;
    private static final int BLOCK = 16;

    private final Spans spans;
    private final List<Evidence> evidence;
    private final TimeRange life;
    /** For each block of spans but the first, the time per state before it. */
    private final long[] totals;

    Lane(Spans spans, List<Evidence> evidence, TimeRange life) {
        this.spans = spans;
        this.evidence = evidence;
        this.life = spans.size() == 0 ? life : life.union(new TimeRange(spans.start(0), spans.end(spans.size() - 1)));
        totals = new long[spans.size() / BLOCK * KNOWN_STATES];
        long[] sum = new long[KNOWN_STATES];
        for (int i = 0; i < spans.size(); i++) {
            sum[ordinal(i)] += spans.end(i) - spans.start(i);
            if ((i + 1) % BLOCK == 0) {
                System.arraycopy(sum, 0, totals, i / BLOCK * KNOWN_STATES, KNOWN_STATES);
            }
        }
    }

    static int tag(int evidenceIndex, ThreadState state) {
        return (evidenceIndex << STATE_BITS) | state.ordinal();
    }

    public Spans spans() {
        return spans;
    }

    public TimeRange life() {
        return life;
    }

    public ThreadState state(int span) {
        return ThreadState.ALL.get(ordinal(span));
    }

    public Evidence evidence(int span) {
        return evidence.get(spans.tag(span) >> STATE_BITS);
    }

    /** The time in each state, by ordinal. It adds up to the part of the thread's life that lies in the range. */
    public long[] stateNanos(TimeRange range) {
        long[] before = new long[KNOWN_STATES];
        long[] result = new long[KNOWN_STATES + 1];
        totalsAt(range.endNanos(), totalsAt(range.startNanos(), 0, before), result);
        result[KNOWN_STATES] = range.overlapNanos(life.startNanos(), life.endNanos());
        for (int state = 0; state < KNOWN_STATES; state++) {
            result[state] -= before[state];
            result[KNOWN_STATES] -= result[state];
        }
        return result;
    }

    int ordinal(int span) {
        return spans.tag(span) & ((1 << STATE_BITS) - 1);
    }

    /** Writes the time per state up to an instant, and returns the span there as a start for the next search. */
    int totalsAt(long nanos, int searchFrom, long[] out) {
        int span = spans.firstEndingAfter(nanos, searchFrom);
        int block = span / BLOCK;
        for (int state = 0; state < KNOWN_STATES; state++) {
            out[state] = block == 0 ? 0 : totals[(block - 1) * KNOWN_STATES + state];
        }
        for (int i = block * BLOCK; i < span; i++) {
            out[ordinal(i)] += spans.end(i) - spans.start(i);
        }
        if (span < spans.size() && spans.start(span) < nanos) {
            out[ordinal(span)] += nanos - spans.start(span);
        }
        return span;
    }
}
