package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Samples;
import org.jspecify.annotations.Nullable;

/** How many of some threads were stalled over time. It is summed from their lanes, so a view costs its pixels. */
public final class StalledThreads {
    private record Counts(TimeRange view, float[] means) {}

    private final StateGrid grid;

    /** Scrolling and selecting ask for the same view again. */
    private volatile @Nullable Counts last;

    private StalledThreads(Scope scope) {
        Lanes lanes = Lanes.of(scope.recording());
        grid = new StateGrid(scope.threadIds().mapToObj(lanes::lane).toList());
    }

    /** Shared by all who ask about the same threads. */
    public static StalledThreads of(Recording recording, ThreadFilter threads) {
        return Scope.of(recording).with(threads).cached(StalledThreads.class, StalledThreads::new);
    }

    /** Whether the recording has anything that could show a thread waiting. Quick enough for any thread. */
    public static boolean canBeSeenIn(Facts facts) {
        return !facts.waits().isEmpty()
                || !facts.dumps().isEmpty()
                || !facts.samples(Samples.Kind.WALL).isEmpty();
    }

    /** The mean number of stalled threads under each pixel. The array must not be changed. */
    public float[] means(TimeRange view, int pixels) {
        Counts known = last;
        if (known != null && known.view.equals(view) && known.means.length == pixels) {
            return known.means;
        }
        StateShares shares = grid.shares(view, pixels, Cancellation.ofThisThread());
        float[] means = new float[pixels];
        for (int pixel = 0; pixel < pixels; pixel++) {
            means[pixel] = (float) (shares.stalledNanos(pixel) / (double) Math.max(1, shares.pixelNanos(pixel)));
        }
        last = new Counts(view, means);
        return means;
    }
}
