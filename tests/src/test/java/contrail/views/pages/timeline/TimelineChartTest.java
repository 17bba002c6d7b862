package contrail.views.pages.timeline;

import static contrail.fixtures.Constructed.MILLI;
import static contrail.fixtures.Drawn.PALETTE;
import static contrail.fixtures.Incident.spanAt;
import static contrail.fixtures.Incident.thread;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.data.Bookmark;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import java.util.List;
import java.util.Set;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class TimelineChartTest {
    private static final Box BOUNDS = new Box(0, 0, 1000, 600);

    private final Recording recording = Incident.recording();
    private final TimeAxis axis = TimeAxis.of(recording.span(), BOUNDS);
    private final Arrangement runnerOpen =
            Arrangement.DEFAULT.toggling(List.of(new LaneKey.OneThread(thread(recording, "runner"))));

    @Test
    void theBlockedAndTheirHolderComeFirstUnderTheTracks() {
        assertThat(draw(Arrangement.DEFAULT).strings())
                .containsSubsequence(
                        "CPU, 0 to 100% of the machine",
                        "GC pauses and safepoints",
                        "Stalled threads, 0 to 4",
                        "left",
                        "right",
                        "holder",
                        "worker-* (2)",
                        "worker-1",
                        "worker-2",
                        "runner");
    }

    @Test
    void pinnedThreadsComeFirstAndHiddenOnesNotAtAll() {
        Arrangement arrangement = Arrangement.DEFAULT
                .withOrder(Arrangement.Order.NAME)
                .pinningOrUnpinning(List.of(thread(recording, "worker-2")))
                .hiding(List.of(thread(recording, "left")));
        Drawn drawn = draw(arrangement);
        assertThat(drawn.strings())
                .containsSubsequence("worker-2", "holder", "right", "runner", "worker-1")
                .doesNotContain("left", "worker-* (2)");
        assertThat(draw(arrangement.withFilter("nobody")).prose()).contains("None matches the filter.");
    }

    @Test
    void aWaitHasItsColourItsLabelAndItsHolder() {
        Drawn drawn = draw(Arrangement.DEFAULT);
        assertThat(colourAt(drawn, "worker-1", 300)).isEqualTo(PALETTE.state(ThreadState.BLOCKED));
        assertThat(colourAt(drawn, "worker-1", 700)).isEqualTo(PALETTE.background());
        assertThat(drawn.strings()).contains("blocked on Ledger", "idle, sleeping", "blocked on Fork (inferred)");
        Hit hit = hitAt(drawn, "worker-1", 300);
        assertThat(hit.tooltip()).startsWith("worker-1\nblocked on Ledger, 500 ms\nHeld by holder");
        assertThat(hit.subject()).isEqualTo(spanAt(recording, "worker-1", 300));
        assertThat(hitAt(drawn, "worker-1", 700).tooltip()).contains("nothing was recorded");
    }

    @Test
    void aPoolCountsItsThreadsByState() {
        Drawn drawn = draw(Arrangement.DEFAULT);
        assertThat(hitAt(drawn, "worker-* (2)", 150).tooltip())
                .containsPattern("Blocked \\(stalled\\): 1\\S* threads\nUnknown: 1");
        assertThat(drawn.hitAt(10, drawn.text("worker-* (2)").box().middle())
                        .orElseThrow()
                        .subject())
                .isEqualTo(new Target.Toggle(new LaneKey.Pool("worker-*")));
    }

    @Test
    void aWaitFarShorterThanAPixelIsStillSeen() {
        Recording brief = new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 500 * MILLI, 500 * MILLI + 10, "A", 0)
                .build(1, 1000 * MILLI);
        Drawn drawn = Drawn.of(TimelineChart.of(Scope.of(brief)));
        assertThat(drawn.pixels().getLast().count(PALETTE.state(ThreadState.BLOCKED)))
                .isEqualTo(1);
    }

    @Test
    void aDimmedStateLosesItsColourAndItsLabels() {
        Drawn drawn = Drawn.of(chart(Arrangement.DEFAULT, Focus.none(), Set.of(ThreadState.IDLE), List.of()));
        assertThat(colourAt(drawn, "holder", 300)).isEqualTo(PALETTE.background());
        assertThat(drawn.strings()).doesNotContain("idle, sleeping");
    }

    @Test
    void callsNestUnderAnOpenThread() {
        assertThat(draw(Arrangement.DEFAULT).strings()).doesNotContain("Cart.pay");
        Drawn drawn = draw(runnerOpen);
        assertThat(drawn.text("Cart.pay").baseline()
                        - drawn.text("Cart.checkOut").baseline())
                .isEqualTo(TimelineChart.ROW_HEIGHT);
        assertThat(drawn.polygons(PALETTE.tint(PALETTE.danger(), 0.5)))
                .as("the call that threw")
                .hasSize(1);
        assertThat(drawn.hitOn("Cart.checkOut").tooltip()).endsWith(", at least 300 ms");
        assertThat(hitAt(drawn, "runner", 850).tooltip()).as("a mark").startsWith("Tick\n");
    }

    @Test
    void anArrowLeadsFromAFocusedWaitToItsHolder() {
        Drawn drawn = Drawn.of(chart(Arrangement.DEFAULT, spanAt(recording, "worker-2", 300), Set.of(), List.of()));
        Drawn.Point tip = drawn.polygons(PALETTE.text()).getLast().points().getFirst();
        assertThat(tip.y())
                .isCloseTo(drawn.text("holder").box().middle(), Offset.offset(TimelineChart.ROW_HEIGHT / 2.0));
        assertThat(tip.x()).isBetween(axis.x(200 * MILLI), axis.x(600 * MILLI));
    }

    @Test
    void aBookmarkIsAFlagAtItsTime() {
        Drawn drawn = Drawn.of(chart(Arrangement.DEFAULT, Focus.none(), Set.of(), List.of(250 * MILLI)));
        assertThat(drawn.polygons().getLast().points().getFirst().x()).isEqualTo(Math.floor(axis.x(250 * MILLI)));
    }

    @Test
    void onlyTheRowsThatFitAreDrawn() {
        double height = TimelineChart.headerHeight(recording) + 2.5 * TimelineChart.ROW_HEIGHT;
        assertThat(Drawn.of(TimelineChart.of(Scope.of(recording)), 1000, height).strings())
                .contains("Rows 1 to 2 of 7", "right")
                .doesNotContain("holder");
    }

    @Test
    void stepsStayInTheFocusedLevelOfCalls() {
        EventTable calls = recording.facts().calls().getFirst().table();
        Focus price = new Focus.Event(new EventRef(calls, 1));
        Focus pay = new Focus.Event(new EventRef(calls, 2));
        int runner = thread(recording, "runner");
        assertThat(FocusSteps.along(recording, runner, price, recording.span(), 1))
                .contains(pay);
        assertThat(FocusSteps.along(recording, runner, price, recording.span(), -1))
                .contains(price);
    }

    private Drawn draw(Arrangement arrangement) {
        return Drawn.of(chart(arrangement, Focus.none(), Set.of(), List.of()));
    }

    private Chart chart(Arrangement arrangement, Focus focus, Set<ThreadState> dimmed, List<Long> bookmarks) {
        LaneRows rows = new LaneRows(recording, ThreadFilter.ALL, arrangement);
        return new TimelineChart(
                Scope.of(recording),
                recording.span(),
                rows,
                0,
                focus,
                dimmed,
                bookmarks.stream().map(at -> new Bookmark(at, "")).toList(),
                TimeAxis.GUTTER);
    }

    private Hit hitAt(Drawn drawn, String lane, long millis) {
        return drawn.hitAt(axis.x(millis * MILLI), drawn.text(lane).box().middle())
                .orElseThrow();
    }

    private int colourAt(Drawn drawn, String lane, long millis) {
        double x = axis.x(millis * MILLI);
        double y = drawn.text(lane).box().middle();
        Drawn.Pixels strip = drawn.pixels().stream()
                .filter(pixels -> pixels.box().contains(x, y))
                .findFirst()
                .orElseThrow();
        return strip.colour((int) (x - strip.box().x()), 0);
    }
}
