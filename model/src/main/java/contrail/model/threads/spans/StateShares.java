package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import java.util.Arrays;
import java.util.List;

/**
 * The exact time in each state for each pixel of a strip, summed over the lanes that are added. A lane costs the lesser
 * of its spans in view and the pixels.
 */
public final class StateShares {
    private static final int KNOWN_STATES = ThreadState.UNKNOWN.ordinal();
    private static final int CHANNELS = KNOWN_STATES + 1;
    /** While lanes are added, this channel sums their lives. What the known states leave of that is unknown time. */
    private static final int ALIVE = KNOWN_STATES;
    /** Adding this many spans costs about as much as one search of the running totals. */
    private static final int SPANS_PER_SEARCH = 6;

    private final int pixels;
    private final long[] edges;
    private final double pixelsPerNano;
    private final long[] nanos;
    /** Differences of the number of spans that cover a whole pixel, so that a long span costs no more than a short. */
    private final int[] wholePixels;

    public StateShares(TimeRange view, int pixels) {
        this(edges(view, pixels), new long[pixels * CHANNELS]);
    }

    /** Takes sums that are already known: by pixel, then by the state's ordinal. */
    StateShares(long[] edges, long[] nanos) {
        this.edges = edges;
        this.nanos = nanos;
        pixels = edges.length - 1;
        pixelsPerNano = pixels / (double) Math.max(1, edges[pixels] - edges[0]);
        wholePixels = new int[(pixels + 1) * CHANNELS];
    }

    static long[] edges(TimeRange view, int pixels) {
        long[] edges = new long[pixels + 1];
        Arrays.setAll(edges, pixel -> edge(view, pixels, pixel));
        return edges;
    }

    static long edge(TimeRange view, int pixels, int pixel) {
        return view.startNanos() + Math.round((double) view.lengthNanos() * pixel / pixels);
    }

    /** Forgets the lanes before and sums these. */
    public StateShares sum(List<Lane> lanes) {
        return sum(lanes, Cancellation.ofThisThread());
    }

    StateShares sum(List<Lane> lanes, Cancellation cancellation) {
        Arrays.fill(nanos, 0);
        Arrays.fill(wholePixels, 0);
        for (Lane lane : lanes) {
            cancellation.stopIfCancelled();
            add(lane);
        }
        int[] covering = new int[CHANNELS];
        for (int pixel = 0; pixel < pixels; pixel++) {
            long known = 0;
            for (int channel = 0; channel < CHANNELS; channel++) {
                int at = pixel * CHANNELS + channel;
                covering[channel] += wholePixels[at];
                nanos[at] += covering[channel] * pixelNanos(pixel);
                known += channel == ALIVE ? 0 : nanos[at];
            }
            nanos[pixel * CHANNELS + ALIVE] -= known;
        }
        return this;
    }

    public long nanos(int pixel, ThreadState state) {
        return nanos[pixel * CHANNELS + state.ordinal()];
    }

    public long stalledNanos(int pixel) {
        long stalled = 0;
        for (ThreadState state : ThreadState.STALLED) {
            stalled += nanos(pixel, state);
        }
        return stalled;
    }

    public long pixelNanos(int pixel) {
        return edges[pixel + 1] - edges[pixel];
    }

    public TimeRange pixelRange(int pixel) {
        return new TimeRange(edges[pixel], edges[pixel + 1]);
    }

    private void add(Lane lane) {
        if (!lane.life().touches(edges[0], edges[pixels])) {
            return;
        }
        add(ALIVE, lane.life().startNanos(), lane.life().endNanos());
        Spans spans = lane.spans();
        RunningTotals totals = lane.shownTotals();
        int first = spans.firstEndingAfter(edges[0]);
        int last = Math.min(spans.size() - 1, spans.firstEndingAfter(edges[pixels], first));
        if (last - first < pixels * SPANS_PER_SEARCH) {
            for (int span = first; span <= last; span++) {
                add(totals.channel(span), spans.start(span), spans.end(span));
            }
            return;
        }
        long[] before = new long[KNOWN_STATES];
        long[] after = new long[KNOWN_STATES];
        int span = totals.at(edges[0], first, before);
        for (int pixel = 0; pixel < pixels; pixel++) {
            span = totals.at(edges[pixel + 1], span, after);
            for (int state = 0; state < KNOWN_STATES; state++) {
                nanos[pixel * CHANNELS + state] += after[state] - before[state];
                before[state] = after[state];
            }
        }
    }

    private void add(int channel, long fromNanos, long toNanos) {
        long from = Math.max(fromNanos, edges[0]);
        long to = Math.min(toNanos, edges[pixels]);
        if (from >= to) {
            return;
        }
        int first = pixelAt(from);
        if (to <= edges[first + 1]) {
            nanos[first * CHANNELS + channel] += to - from;
            return;
        }
        int last = pixelAt(to - 1);
        nanos[first * CHANNELS + channel] += edges[first + 1] - from;
        nanos[last * CHANNELS + channel] += to - edges[last];
        wholePixels[(first + 1) * CHANNELS + channel]++;
        wholePixels[last * CHANNELS + channel]--;
    }

    private int pixelAt(long time) {
        int pixel = Math.min(pixels - 1, (int) ((time - edges[0]) * pixelsPerNano));
        while (edges[pixel] > time) {
            pixel--;
        }
        while (edges[pixel + 1] <= time) {
            pixel++;
        }
        return pixel;
    }
}
