package contrail.views.pages.timeline;

import contrail.model.ThreadState;
import contrail.model.threads.spans.StateShares;
import contrail.views.draw.Palette;
import java.util.Arrays;
import java.util.Set;

/** Turns a lane's sums into pixels. Each column of pixels stacks the states by their shares of its time. */
final class StateColumns {
    /** From the bottom of a column up, with the stalls together. */
    private static final ThreadState[] STACKED = {
        ThreadState.BLOCKED,
        ThreadState.PARKED,
        ThreadState.WAITING,
        ThreadState.IO,
        ThreadState.SLEEPING,
        ThreadState.RUNNING,
        ThreadState.IDLE,
        ThreadState.UNKNOWN
    };

    /** The colour of each of the stacked states. */
    private final int[] inks;

    /** Unknown time is left empty but for a dotted line, which shows that the thread was alive. */
    private final int dot;

    private final int background;

    /** A dimmed state is drawn like unknown time. */
    StateColumns(Palette palette, Set<ThreadState> dimmed) {
        dot = palette.border();
        background = palette.background();
        inks = Arrays.stream(STACKED)
                .mapToInt(state ->
                        dimmed.contains(state) || state == ThreadState.UNKNOWN ? background : palette.state(state))
                .toArray();
    }

    /** The colours row by row. Most columns of a lane have one state, so a run of those is filled at once. */
    int[] colours(StateShares shares, int width, int height) {
        int[] colours = new int[width * height];
        int runStart = 0;
        int runLayers = 0;
        for (int column = 0; column <= width; column++) {
            int layers = column < width ? layersIn(shares, column) : 0;
            if (layers != runLayers) {
                if (Integer.bitCount(runLayers) == 1) {
                    int ink = inks[Integer.numberOfTrailingZeros(runLayers)];
                    for (int row = 0; row < height; row++) {
                        Arrays.fill(colours, row * width + runStart, row * width + column, ink);
                    }
                    for (int x = runStart + runStart % 2; ink == background && x < column; x += 2) {
                        colours[height / 2 * width + x] = dot;
                    }
                }
                runStart = column;
                runLayers = layers;
            }
            if (Integer.bitCount(layers) > 1) {
                stack(shares, column, Integer.bitCount(layers), colours, width);
            }
        }
        return colours;
    }

    /** A bit for each of the stacked states that occurs in the column. */
    private static int layersIn(StateShares shares, int column) {
        int layers = 0;
        for (int layer = 0; layer < STACKED.length; layer++) {
            layers |= shares.nanos(column, STACKED[layer]) > 0 ? 1 << layer : 0;
        }
        return layers;
    }

    /** A state that occurs at all gets a pixel of its column, so short blocks stay visible. */
    private void stack(StateShares shares, int column, int states, int[] colours, int width) {
        int height = colours.length / width;
        long total = 0;
        for (ThreadState state : STACKED) {
            total += shares.nanos(column, state);
        }
        int statesLeft = states;
        long stacked = 0;
        int filled = 0;
        for (int layer = 0; layer < inks.length; layer++) {
            long nanos = shares.nanos(column, STACKED[layer]);
            if (nanos > 0) {
                stacked += nanos;
                statesLeft--;
                int top = Math.clamp(Math.round(height * (double) stacked / total), filled + 1, height - statesLeft);
                for (; filled < top; filled++) {
                    colours[(height - 1 - filled) * width + column] = inks[layer];
                }
            }
        }
    }
}
