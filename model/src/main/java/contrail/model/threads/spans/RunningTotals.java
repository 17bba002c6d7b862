package contrail.model.threads.spans;

import contrail.model.TimeRange;
import it.unimi.dsi.fastutil.longs.LongArrays;

/** The time of some spans by channel, up to any instant. Totals for blocks of spans make each sum cost a search. */
final class RunningTotals {
    private static final int BLOCK = 16;

    private final Spans spans;
    private final int channels;
    private final byte[] channelOfTag;

    /** For each block of spans but the first, the time per channel before it. */
    private final long[] totals;

    /** The lowest bits of a span's tag choose its channel from the table, whose length is a power of two. */
    RunningTotals(Spans spans, int channels, byte[] channelOfTag) {
        this.spans = spans;
        this.channels = channels;
        this.channelOfTag = channelOfTag;
        // Most virtual threads have only a few spans, and there may be a million of them.
        totals = spans.size() < BLOCK ? LongArrays.EMPTY_ARRAY : new long[spans.size() / BLOCK * channels];
        long[] sum = new long[channels];
        for (int i = 0; i < spans.size(); i++) {
            sum[channel(i)] += spans.end(i) - spans.start(i);
            if ((i + 1) % BLOCK == 0) {
                System.arraycopy(sum, 0, totals, i / BLOCK * channels, channels);
            }
        }
    }

    int channel(int span) {
        return channelOfTag[spans.tag(span) & (channelOfTag.length - 1)];
    }

    /** The time per channel in the range, and after those what they leave of the life. */
    long[] nanosIn(TimeRange range, TimeRange life) {
        long[] before = new long[channels];
        long[] result = new long[channels + 1];
        at(range.endNanos(), at(range.startNanos(), 0, before), result);
        result[channels] = range.overlapNanos(life);
        for (int channel = 0; channel < channels; channel++) {
            result[channel] -= before[channel];
            result[channels] -= result[channel];
        }
        return result;
    }

    /** Writes the time per channel up to an instant, and returns the span there as a start for the next search. */
    int at(long nanos, int searchFrom, long[] out) {
        int span = spans.firstEndingAfter(nanos, searchFrom);
        int block = span / BLOCK;
        for (int channel = 0; channel < channels; channel++) {
            out[channel] = block == 0 ? 0 : totals[(block - 1) * channels + channel];
        }
        for (int i = block * BLOCK; i < span; i++) {
            out[channel(i)] += spans.end(i) - spans.start(i);
        }
        if (span < spans.size() && spans.start(span) < nanos) {
            out[channel(span)] += nanos - spans.start(span);
        }
        return span;
    }
}
