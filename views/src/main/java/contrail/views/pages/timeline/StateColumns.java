package contrail.views.pages.timeline;

import contrail.model.threads.LaneState;
import contrail.model.threads.StateShares;
import contrail.views.draw.Palette;
import java.util.List;
import java.util.Set;

/** Turns a lane's sums into pixels. Each column of pixels stacks the states by their shares of its time. */
final class StateColumns {
    /** From the bottom of a column up, with the stalls together. */
    private static final List<LaneState> STACKED = List.of(
            LaneState.BLOCKED,
            LaneState.PARKED,
            LaneState.WAITING,
            LaneState.IO,
            LaneState.SLEEPING,
            LaneState.RUNNING,
            LaneState.IDLE,
            LaneState.UNKNOWN);

    /** The colour of each of the stacked states. */
    private final int[] inks;

    /** A dimmed state is drawn like unknown time. */
    StateColumns(Palette palette, Set<LaneState> dimmed) {
        inks = STACKED.stream()
                .mapToInt(state -> palette.state(dimmed.contains(state) ? LaneState.UNKNOWN : state))
                .toArray();
    }

    /** The colours row by row. A state that occurs at all gets a pixel of its column, so short blocks stay visible. */
    int[] colours(StateShares shares, int width, int height) {
        int[] colours = new int[width * height];
        long[] nanos = new long[inks.length];
        for (int column = 0; column < width; column++) {
            long total = 0;
            int statesLeft = 0;
            for (int layer = 0; layer < inks.length; layer++) {
                nanos[layer] = shares.nanos(column, STACKED.get(layer));
                total += nanos[layer];
                statesLeft += nanos[layer] > 0 ? 1 : 0;
            }
            long stacked = 0;
            int filled = 0;
            for (int layer = 0; layer < inks.length; layer++) {
                if (nanos[layer] > 0) {
                    stacked += nanos[layer];
                    statesLeft--;
                    int top =
                            Math.clamp(Math.round(height * (double) stacked / total), filled + 1, height - statesLeft);
                    for (; filled < top; filled++) {
                        colours[(height - 1 - filled) * width + column] = inks[layer];
                    }
                }
            }
        }
        return colours;
    }
}
