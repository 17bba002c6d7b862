package contrail.views.pages.blocking;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.blocking.Ownership;
import contrail.model.facts.Waits;
import contrail.views.focus.Focus;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the graph of waits and the chart of one monitor hold. */
class BlockingChartsTest {
    private static final long MILLI = Constructed.MILLI;

    private static Drawn graph(Recording recording) {
        return Drawn.of(BlockingChart.of(Scope.of(recording), Drawn.DISPLAY.text()));
    }

    @Test
    void aChainRunsFromLeftToRightAndEndsAtTheCulprit() {
        Drawn drawn = graph(Recorded.of("chain"));
        assertThat(Stream.of("checkout", "Cart", "pricing", "Ledger", "refresher")
                        .map(name -> drawn.text(name).x())
                        .toList())
                .isSorted();
        assertThat(drawn.prose()).contains("root cause of");
        assertThat(drawn.hitOn("Ledger").subject()).isInstanceOf(Focus.Lock.class);
    }

    @Test
    void aLargePoolAndManySmallMonitorsFold() {
        Constructed made = new Constructed();
        IntStream.rangeClosed(2, 30)
                .forEach(thread -> made.waited(Waits.Kind.MONITOR_ENTER, thread, 0, 900 * MILLI, "Ledger", 1));
        IntStream.rangeClosed(2, 9)
                .forEach(thread ->
                        made.waited(Waits.Kind.MONITOR_ENTER, thread, 1000 * MILLI, 1100 * MILLI, "Small" + thread, 1));
        assertThat(graph(made.build(30, 2000 * MILLI)).strings())
                .contains("t*", "29 threads", "Ledger", "8 other monitors", "t1")
                .doesNotContain("t7");
    }

    @Test
    void aDeadlockAndAFreezeComeFromTheDump() {
        assertThat(graph(Recorded.of("deadlock")).strings())
                .contains("left", "right", "deadlocked", "bystander", "stuck behind it");
        assertThat(graph(Recorded.of("frozen")).strings())
                .contains("checkout-*", "2 threads", "refresher", "holder in the dump");
    }

    @Test
    void anInstantCountsThreadsAndAnEmptyGraphSaysWhy() {
        Scope scope = Scope.of(new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 10, 50, "A", 3)
                .waited(Waits.Kind.MONITOR_ENTER, 2, 20, 60, "A", 1)
                .build(3, 100));
        assertThat(Drawn.of(BlockingChart.atInstant(scope, 30, Drawn.DISPLAY.text()))
                        .prose())
                .contains("At this instant, 2 threads waited for t3");
        assertThat(Drawn.of(BlockingChart.of(scope.with(new TimeRange(70, 90)), Drawn.DISPLAY.text()))
                        .prose())
                .contains("in this selection");
    }

    @Test
    void aMonitorShowsItsHoldersAboveItsQueue() {
        Recording recording = new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 100 * MILLI, 500 * MILLI, "A", 3)
                .waited(Waits.Kind.MONITOR_ENTER, 2, 300 * MILLI, 700 * MILLI, "A", 1)
                .build(3, 1000 * MILLI);
        Drawn drawn = Drawn.of(new MonitorChart(
                Scope.of(recording),
                recording.span(),
                Ownership.of(recording).monitors().getFirst()));
        assertThat(drawn.strings()).containsSubsequence("t3", "t1", "Queue, 0 to 2");
        assertThat(drawn.hit("Queue: 2").tooltip()).isEqualTo("Queue: 2");
        assertThat(drawn.pointOf("Queue: 2").x())
                .isBetween(drawn.text("t3").x(), drawn.text("t1").x());
    }
}
