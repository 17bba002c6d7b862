package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.model.facts.Waits;
import contrail.model.threads.Lane;
import contrail.model.threads.Lanes;
import contrail.model.threads.StateGrid;
import contrail.model.threads.StateShares;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StateGridTest {
    private static final int THREADS = 5;
    private static final int LENGTH = 1_000_000;

    @Property(tries = 20, seed = "1")
    void everyZoomSumsExactlyAndInTheRightPlace(@ForAll long seed) {
        Random random = new Random(seed);
        List<Lane> lanes = lanes(random);
        StateGrid grid = new StateGrid(lanes);
        int moved = 0;
        // The widest views reach past both ends of the threads' lives.
        for (int length = 3 * LENGTH; length > 100; length /= 2) {
            int from = (LENGTH - length) / 2 + random.nextInt(length / 4);
            TimeRange view = new TimeRange(from, from + length);
            int pixels = random.nextInt(10, 100);
            StateShares shares = grid.shares(view, pixels, Cancellation.ofThisThread());
            StateShares even = new StateShares(view, pixels);
            for (int pixel = 0; pixel < pixels; pixel++) {
                TimeRange range = shares.pixelRange(pixel);
                long shift = Math.abs(range.endNanos() - even.pixelRange(pixel).endNanos());
                assertThat(shift).isLessThanOrEqualTo(length / pixels / 4 + 1);
                moved += Long.signum(shift);
                int column = pixel;
                assertThat(ThreadState.ALL.stream()
                                .mapToLong(state -> shares.nanos(column, state))
                                .toArray())
                        .isEqualTo(sum(lanes, range));
            }
        }
        assertThat(moved).as("edges moved to the grid").isPositive();
    }

    private static List<Lane> lanes(Random random) {
        Constructed constructed = new Constructed();
        for (int thread = 1; thread <= THREADS; thread++) {
            int longest = thread == 1 ? 50_000 : random.nextInt(100, 900);
            for (int start = 0, end = 1;
                    end < LENGTH;
                    start = end + random.nextInt(50), end = start + random.nextInt(1, longest)) {
                constructed.waited(Waits.Kind.values()[random.nextInt(5)], thread, start, end, "x", 0);
            }
        }
        Lanes all = Lanes.of(constructed.build(THREADS, LENGTH));
        return IntStream.rangeClosed(1, THREADS).mapToObj(all::lane).toList();
    }

    private static long[] sum(List<Lane> lanes, TimeRange range) {
        long[] sum = new long[ThreadState.ALL.size()];
        for (Lane lane : lanes) {
            long[] nanos = lane.stateNanos(range);
            Arrays.setAll(sum, state -> sum[state] + nanos[state]);
        }
        return sum;
    }
}
