package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.WaitSteps;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.spans.StateGrid;
import contrail.model.threads.spans.StateShares;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class StateGridTest {
    private static final int LENGTH = 1_000_000;

    /** Enough short waits for a grid, beside a thread of long ones. */
    @Provide
    Arbitrary<List<List<WaitSteps.Step>>> threads() {
        return Combinators.combine(
                        WaitSteps.patterns(1, 50_000),
                        WaitSteps.patterns(30, 400).list().ofMinSize(2).ofMaxSize(4))
                .as((slow, quick) ->
                        Stream.concat(Stream.of(slow), quick.stream()).toList());
    }

    @Property(tries = 20, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void everyZoomSumsExactlyAndInTheRightPlace(
            @ForAll("threads") List<List<WaitSteps.Step>> threads,
            @ForAll @IntRange(min = 10, max = 100) int pixels,
            @ForAll @IntRange(max = 25) int percentOffCentre) {
        List<Lane> lanes = WaitSteps.lanes(threads, LENGTH);
        StateGrid grid = new StateGrid(lanes);
        int moved = 0;
        // The widest views reach past both ends of the threads' lives.
        for (int length = 3 * LENGTH; length > 100; length /= 2) {
            int from = (LENGTH - length) / 2 + length * percentOffCentre / 100;
            TimeRange view = new TimeRange(from, from + length);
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

    /** So many lanes are summed from their changes of state, of which many fall on one instant. */
    @Property(tries = 5, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void manyLanesSumAsEachOfThemDoes(@ForAll("slowThreads") List<List<WaitSteps.Step>> threads, @ForAll long seed) {
        List<Lane> few = WaitSteps.lanes(threads, LENGTH);
        List<Lane> lanes =
                Collections.nCopies(250, few).stream().flatMap(List::stream).toList();
        StateGrid grid = new StateGrid(lanes);
        Random random = new Random(seed);
        for (int length = 3 * LENGTH; length > 2; length /= 3) {
            Spans spans = few.getLast().spans();
            long from = length > LENGTH ? -LENGTH : spans.start(random.nextInt(spans.size()));
            StateShares shares = grid.shares(new TimeRange(from, from + length), 20, Cancellation.ofThisThread());
            for (int pixel = 0; pixel < 20; pixel++) {
                long[] expected = sum(lanes, shares.pixelRange(pixel));
                for (ThreadState state : ThreadState.ALL) {
                    assertThat(shares.nanos(pixel, state)).isEqualTo(expected[state.ordinal()]);
                }
            }
        }
    }

    @Provide
    Arbitrary<List<List<WaitSteps.Step>>> slowThreads() {
        return WaitSteps.patterns(1000, 50_000).list().ofSize(5);
    }

    private static long[] sum(List<Lane> lanes, TimeRange range) {
        long[] sum = new long[ThreadState.ALL.size()];
        for (Lane lane : lanes) {
            Arrays.setAll(sum, state -> sum[state] + lane.nanos(ThreadState.ALL.get(state), range));
        }
        return sum;
    }
}
