package contrail.views.pages.dumps;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.JstackSeries;
import contrail.fixtures.Recorded;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.Box;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DumpGridChartTest {
    private static final int BLOCKED = Drawn.PALETTE.state(ThreadState.BLOCKED);

    @TempDir
    Path folder;

    @Test
    void causesComeFirstAndAStayIsOneBar() throws IOException {
        Drawn drawn = Drawn.of(DumpGridChart.of(freeze()), 1400, 600);

        assertThat(drawn.strings())
                .containsSubsequence("refresher", "indexer", "request-12", "3 idle threads not shown")
                .doesNotContain("mailer-1");
        Drawn.Rectangle bar = drawn.behind("blocked on the monitor of Rates in Rates.get, behind refresher");
        assertThat(bar.colour()).isEqualTo(BLOCKED);
        assertThat(bar.box().width()).isBetween(580.0, 590.0);
        assertThat(drawn.prose()).contains("running in Index.add, spinning, at 90% of a core");
    }

    @Test
    void aCellAColumnAndANameLeadToTheirThreadAndDump() throws IOException {
        Scope scope = freeze();
        Drawn drawn = Drawn.of(DumpGridChart.of(scope), 1400, 600);
        int refresher = ThreadFilter.matching(scope.recording(), List.of("refresher"))
                .chosen()
                .findFirst()
                .orElseThrow();

        assertThat(drawn.hitOn("14:03:20").subject()).isEqualTo(new Focus.Dumped(2, List.of()));
        assertThat(drawn.hitOn("refresher").subject()).isEqualTo(new Focus.Dumped(11, List.of(refresher)));
        Hit cell = drawn.hit("refresher\nwaiting for data from a socket");
        assertThat(cell.subject()).isEqualTo(new Focus.Dumped(6, List.of(refresher)));
        assertThat(cell.tooltip()).contains("Same place in 6 dumps; hung, using no CPU");
    }

    @Test
    void aSearchFindsNamesAndFramesAndAlsoIdleThreads() throws IOException {
        Scope scope = freeze();

        assertThat(drawn(scope, "hashmap.get").strings()).contains("indexer").doesNotContain("refresher");
        assertThat(drawn(scope, "MAILER").strings())
                .contains("mailer-1", "mailer-3")
                .doesNotContain("indexer");
        assertThat(drawn(scope, "Cart.total").boxes(Drawn.PALETTE.tint(BLOCKED, 0.22)))
                .hasSize(12);
        assertThat(drawn(scope, "nowhere").prose()).contains("No thread name or method matches");
    }

    @Test
    void saysHowManyRowsDoNotFitAndWhenThereIsNoDump() throws IOException {
        Scope scope = freeze();
        long start = scope.recording().span().startNanos();

        assertThat(Drawn.of(DumpGridChart.of(scope), 800, DumpGridChart.heightFor(5))
                        .prose())
                .contains("Threads 1 to 5 of 14");
        assertThat(Drawn.of(DumpGridChart.of(scope.with(new TimeRange(start + 1, start + 2))))
                        .prose())
                .contains("Thread dumps: none in this selection");
    }

    @Test
    void oneStallAmongMoreDumpsThanPixelsStaysInSightAndShapesStayFew() throws IOException {
        JstackSeries series = new JstackSeries();
        for (int dump = 0; dump < 2000; dump++) {
            if (dump == 1234) {
                series.dump().thread("worker", JstackSeries.BLOCKED, 5, "shop.Rates.get:18");
            } else {
                series.dump().idle("worker");
            }
        }

        Drawn drawn = Drawn.of(DumpGridChart.of(load(series)), 600, 300);

        assertThat(drawn.rectangles()).hasSizeLessThan(30);
        Box stall = drawn.boxes(BLOCKED).getLast();
        assertThat(stall.width()).isEqualTo(1);
        assertThat(drawn.hitAt(stall.x(), stall.middle()).orElseThrow().tooltip())
                .contains("Dump 1,235 of 2,000");
    }

    @Test
    void theFlameGraphCountsEachSightingThatIsNotIdle() throws IOException {
        Scope scope = freeze();
        SelectedDumps series = SelectedDumps.of(scope);

        assertThat(CallTree.of(scope, Measure.DUMPS).weightMatching("Index.add"))
                .isEqualTo(9);
        assertThat(CallTree.of(scope, Measure.DUMPS).weightMatching("getTask")).isZero();
        assertThat(CallTree.of(series, series.dumps(), true).root().total()).isEqualTo(12 * 17);
    }

    @Test
    void theFocusSurvivesAReloadThatAddsDumps() throws IOException, TimeoutException {
        Easel easel = new Easel(freeze().recording());
        easel.put(DumpsView::new);
        easel.run(() -> easel.selection().focus().set(new Focus.Dumped(7, List.of(1))));

        easel.swap(load(JstackSeries.freeze().dump().idle("request-1")).recording());

        assertThat(easel.selection().focus().get()).isEqualTo(new Focus.Dumped(7, List.of(1)));
        assertThat(easel.texts("#dumps-title")).containsExactly("Dump 8 of 13, at 14:04:10.000");
    }

    private static Drawn drawn(Scope scope, String search) {
        return Drawn.of(new DumpGridChart(
                GridRows.of(SelectedDumps.matching(scope, search), false), 0, null, TimeRange.ALWAYS));
    }

    private Scope freeze() throws IOException {
        return load(JstackSeries.freeze());
    }

    private Scope load(JstackSeries series) throws IOException {
        return Scope.of(Recorded.load(series.write(folder)));
    }
}
