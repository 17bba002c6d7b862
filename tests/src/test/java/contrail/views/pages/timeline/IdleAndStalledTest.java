package contrail.views.pages.timeline;

import static contrail.fixtures.Constructed.MILLI;
import static contrail.fixtures.Drawn.PALETTE;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Outage;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How the timeline tells stalls from waiting for work. */
class IdleAndStalledTest {
    private static final String WORKER = "handler-1";

    private final Recording recording = Outage.recording();
    private final TimeAxis axis = TimeAxis.of(recording.span(), new Box(0, 0, 1000, 600));
    private final Drawn drawn = Drawn.of(TimelineChart.of(Scope.of(recording)));

    @Test
    void parksForWorkAreIdleAndOthersStalled() {
        assertThat(colourAt(drawn, WORKER, 200)).isEqualTo(PALETTE.state(ThreadState.IDLE));
        assertThat(colourAt(drawn, WORKER, 500)).isEqualTo(PALETTE.state(ThreadState.PARKED));
        assertThat(drawn.hitOn("Idle").subject()).isEqualTo(new Target.State(ThreadState.IDLE));
        assertThat(drawn.strings()).contains("waiting for a connection").noneMatch(text -> text.contains("Sync"));
    }

    @Test
    void aNarrowBarNamesOnlyTheResource() {
        assertThat(Drawn.of(TimelineChart.of(Scope.of(recording)), 600, 600).strings())
                .contains("connection");
    }

    @Test
    void tooltipsSayIdleOrStalled() {
        assertThat(tooltipAt(drawn, WORKER, 200)).contains("\nparked, 400 ms\nIdle in ThreadPoolExecutor.getTask\n");
        assertThat(tooltipAt(drawn, WORKER, 500))
                .contains("\nwaiting for a connection, 200 ms\nStalled in Store.getConnection\n");
        assertThat(tooltipAt(drawn, "(6)", 700)).containsPattern("Parked \\(stalled\\): 3\\S* threads\nIdle: 3");
    }

    @Test
    void dumpsAndSamplesAreToldApartToo() {
        Drawn inferred = Drawn.of(TimelineChart.of(Scope.of(Outage.withInferredWaits())));
        assertThat(List.of(colourAt(inferred, "dumped-idle", 950), colourAt(inferred, "sampled", 50)))
                .containsOnly(PALETTE.state(ThreadState.IDLE));
        assertThat(List.of(colourAt(inferred, "dumped-stalled", 950), colourAt(inferred, "sampled", 850)))
                .containsOnly(PALETTE.state(ThreadState.PARKED));
        assertThat(tooltipAt(inferred, "dumped-stalled", 950))
                .contains("waiting for a connection (inferred)", "\nStalled in Store.getConnection\n");
    }

    @ParameterizedTest
    @EnumSource
    void everyStallStandsOutFarMoreThanIdleness(Palette palette) {
        int idle = distance(palette.state(ThreadState.IDLE), palette.background());
        assertThat(ThreadState.STALLED)
                .allMatch(state -> distance(palette.state(state), palette.background()) > 2.5 * idle);
    }

    @Test
    void theTrackCountsTheStalledThreads() {
        String track = "Stalled threads, 0 to 6";
        assertThat(tooltipAt(drawn, track, 200)).containsPattern("Stalled threads: 0\\S* on");
        assertThat(tooltipAt(drawn, track, 500)).containsPattern("Stalled threads: 6\\S* on");
        assertThat(trackHeightAt(200)).isZero();
        assertThat(trackHeightAt(500)).isEqualTo(2 * trackHeightAt(700)).isPositive();
    }

    @Test
    void theTrackFollowsTheSelectedThreadsAndThoseOfAnExport() {
        Scope two =
                Scope.of(recording).with(ThreadFilter.of(IntStream.of(Outage.FIRST_WORKER, Outage.FIRST_WORKER + 1)));
        LaneRows all = new LaneRows(recording, ThreadFilter.ALL, Arrangement.DEFAULT);
        Chart selected =
                new TimelineChart(two, recording.span(), all, 0, Focus.none(), Set.of(), List.of(), TimeAxis.GUTTER);
        for (Chart chart : List.of(selected, TimelineChart.of(two))) {
            assertThat(tooltipAt(Drawn.of(chart), "Stalled of 2 selected, 0 to 2", 620))
                    .containsPattern("selected: 1\\S* on");
        }
    }

    @Test
    void withoutAnyWaitsThereIsNoTrack() {
        assertThat(Drawn.of(TimelineChart.of(Scope.of(new Constructed().build(1, MILLI))))
                        .prose())
                .contains("t1")
                .doesNotContain("Stalled");
    }

    @Test
    void theMostStalledComeFirstAndTheIdleLast() {
        assertThat(drawn.strings().stream()
                        .filter(text -> text.matches(".*(handler-\\d|janitor)"))
                        .map(text -> text.substring(text.lastIndexOf('-') + 1)))
                .containsExactly("6", "5", "4", "3", "2", "1", "janitor");
    }

    private double trackHeightAt(long millis) {
        double x = axis.x(millis * MILLI);
        return drawn.boxes(PALETTE.danger()).stream()
                .filter(box -> box.x() <= x && x < box.right())
                .mapToDouble(Box::height)
                .sum();
    }

    private String tooltipAt(Drawn chart, String labelEnd, long millis) {
        return chart.hitAt(axis.x(millis * MILLI), rowOf(chart, labelEnd))
                .orElseThrow()
                .tooltip();
    }

    private int colourAt(Drawn chart, String labelEnd, long millis) {
        double x = axis.x(millis * MILLI);
        double y = rowOf(chart, labelEnd);
        Drawn.Pixels strip = chart.pixels().stream()
                .filter(pixels -> pixels.box().contains(x, y))
                .findFirst()
                .orElseThrow();
        return strip.colour((int) (x - strip.box().x()), 0);
    }

    private static double rowOf(Drawn chart, String labelEnd) {
        return chart.texts().stream()
                .filter(text -> text.text().endsWith(labelEnd))
                .findFirst()
                .orElseThrow()
                .box()
                .middle();
    }

    /** Summed over red, green and blue. */
    private static int distance(int colour, int other) {
        return IntStream.of(0, 8, 16)
                .map(shift -> Math.abs(((colour >> shift) & 0xFF) - ((other >> shift) & 0xFF)))
                .sum();
    }
}
