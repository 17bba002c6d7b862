package contrail.model.threads.spans;

import contrail.model.ThreadState;
import contrail.model.TimeRange;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** One thread's states over time. A gap between spans is unknown. Running totals make any sum cost a search. */
public final class Lane {
    // From its lowest bits up, a span's tag holds the thread's state, whether it is idle, and the evidence.
    private static final int IDLE_BIT = 1 << 3;
    private static final int EVIDENCE_SHIFT = 4;

    private static final byte[] STATE_OF_TAG = byTag(tag -> stateOf(tag).ordinal());
    private static final byte[] SHOWN_OF_TAG =
            byTag(tag -> stateOf(tag).orIdle((tag & IDLE_BIT) != 0).ordinal());

    private final Spans spans;
    private final List<Evidence> evidence;
    private final TimeRange life;
    private final RunningTotals byState;
    private final RunningTotals byShown;

    Lane(Spans spans, List<Evidence> evidence, TimeRange life) {
        this.spans = spans;
        this.evidence = evidence;
        this.life = spans.size() == 0 ? life : life.union(new TimeRange(spans.start(0), spans.end(spans.size() - 1)));
        byState = new RunningTotals(spans, ThreadState.UNKNOWN.ordinal(), STATE_OF_TAG);
        byShown = new RunningTotals(spans, ThreadState.UNKNOWN.ordinal(), SHOWN_OF_TAG);
    }

    static int tag(int evidenceIndex, ThreadState state, boolean idle) {
        return (evidenceIndex << EVIDENCE_SHIFT) | (idle ? IDLE_BIT : 0) | state.ordinal();
    }

    public Spans spans() {
        return spans;
    }

    public TimeRange life() {
        return life;
    }

    public ThreadState state(int span) {
        return ThreadState.ALL.get(byState.channel(span));
    }

    public ThreadState shown(int span) {
        return ThreadState.ALL.get(byShown.channel(span));
    }

    public Evidence evidence(int span) {
        return evidence.get(spans.tag(span) >> EVIDENCE_SHIFT);
    }

    /** The time in each state, by ordinal. It adds up to the part of the thread's life that lies in the range. */
    public long[] stateNanos(TimeRange range) {
        return byState.nanosIn(range, life);
    }

    /** The time for which the lane shows this. */
    public long nanos(ThreadState shown, TimeRange range) {
        return byShown.nanosIn(range, life)[shown.ordinal()];
    }

    public long stalledNanos(TimeRange range) {
        long[] nanos = byShown.nanosIn(range, life);
        return ThreadState.STALLED.stream()
                .mapToLong(state -> nanos[state.ordinal()])
                .sum();
    }

    /** Its channels are the ordinals of {@link ThreadState}. */
    RunningTotals shownTotals() {
        return byShown;
    }

    private static ThreadState stateOf(int tag) {
        return ThreadState.ALL.get(Math.min(tag % IDLE_BIT, ThreadState.UNKNOWN.ordinal()));
    }

    private static byte[] byTag(IntUnaryOperator channelOfTag) {
        byte[] channels = new byte[1 << EVIDENCE_SHIFT];
        for (int tag = 0; tag < channels.length; tag++) {
            channels[tag] = (byte) channelOfTag.applyAsInt(tag);
        }
        return channels;
    }
}
