package contrail.views.pages.flame;

import static contrail.fixtures.Drawn.PALETTE;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.fixtures.Incident;
import contrail.fixtures.Outage;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Samples;
import contrail.model.data.text.Units;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.FrameKind;
import contrail.views.focus.Focus;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlameChartTest {
    private static final String MAIN = "shop.Main.run";
    private static final String MAP = "java.util.HashMap.get";
    private static final String NATIVE = "Monitor::wait";

    private final Scope scope =
            Scope.of(Examples.sampled(Samples.Kind.CPU, MAIN + " " + MAP, MAIN + " " + MAP, MAIN + " " + NATIVE, MAIN));
    private final CallTree tree = CallTree.of(scope, Measure.CPU);

    @Test
    void anEmptyChartSaysWhy() {
        assertThat(Drawn.of(FlameChart.of(Scope.of(Examples.quiet()))).prose()).endsWith("none in this selection");
    }

    @Test
    void stalledTimeLeavesOutIdleWaitsAndIsClippedToTheSelection() {
        Scope outage = Scope.of(Outage.recording());
        assertThat(stalled(outage).strings())
                .contains("Width is stalled time: 1.80 s in all", "shop.Store.getConnection")
                .noneMatch(text -> text.contains("getTask"));
        assertThat(stalled(outage.with(Incident.millis(0, 450)).with(ThreadFilter.of(Outage.FIRST_WORKER)))
                        .strings())
                .contains("Width is stalled time: 50.0 ms in all");
        assertThat(stalled(outage.with(Incident.millis(0, 300))).prose()).contains("No stall");
    }

    @Test
    void barsAreAsWideAsTheirWeightAndColouredByKind() {
        FlameChart.Matches marks = FlameChart.Matches.NO_SEARCH.marking(MyCode.parse("shop"));
        assertThat(Drawn.of(new FlameChart(scope, tree, false, List.of(), FlameChart.Matches.NO_SEARCH, 0, null))
                        .behind(MAIN)
                        .colour())
                .isEqualTo(FrameKind.LIBRARY.colour(PALETTE, MAIN.hashCode()));
        Drawn drawn = Drawn.of(new FlameChart(scope, tree, false, List.of(), marks, 0, null));
        assertThat(Stream.of(MAIN, MAP, NATIVE)
                        .map(name -> drawn.behind(name).box().width()))
                .containsExactly(979.0, 489.0, 244.0);
        assertThat(drawn.behind(MAIN).colour()).isEqualTo(FrameKind.MINE.colour(PALETTE, MAIN.hashCode()));
        assertThat(drawn.behind(MAP).colour()).isEqualTo(FrameKind.JDK.colour(PALETTE, MAP.hashCode()));
        assertThat(drawn.behind(NATIVE).colour()).isEqualTo(FrameKind.NATIVE.colour(PALETTE, NATIVE.hashCode()));
        assertThat(drawn.strings())
                .contains("Width is CPU samples: 4 samples in all")
                .doesNotContain("Matches the search");
    }

    @Test
    void aSearchColoursItsMatchesAndGivesTheirShare() {
        Drawn drawn = Drawn.of(
                new FlameChart(scope, tree, false, List.of(), FlameChart.Matches.in(tree, "hashmap"), 0, null));
        assertThat(drawn.behind(MAP).colour()).isEqualTo(FrameKind.MATCH.colour(PALETTE, 0));
        assertThat(drawn.prose()).contains("Matches the search", Units.percent(0.5) + " matches");
    }

    @Test
    void theZoomedNodeFillsTheWidthUnderItsCallers() {
        FlameChart chart =
                new FlameChart(scope, tree, false, List.of(MAIN, NATIVE), FlameChart.Matches.NO_SEARCH, 1, null);
        Drawn drawn = Drawn.of(chart);
        assertThat(chart.rows(1000)).isEqualTo(3);
        assertThat(drawn.strings()).doesNotContain("all", MAP);
        assertThat(drawn.behind(MAIN).box()).isEqualTo(new Box(10, Drawing.LEGEND_HEIGHT, 979, 17));
        assertThat(drawn.behind(NATIVE).box().width()).isEqualTo(979);
    }

    @Test
    void aHitGivesThePathOutermostFirstAlsoWhenInverted() {
        FlameChart chart =
                new FlameChart(scope, tree.inverted(), true, List.of(MAP), FlameChart.Matches.NO_SEARCH, 0, null);
        assertThat(Drawn.of(chart).hitOn(MAIN).subject())
                .isInstanceOfSatisfying(
                        Focus.Code.class, code -> assertThat(code.path()).containsExactly(MAIN, MAP));
        assertThat(chart.title()).endsWith("callees first");
    }

    @Test
    void aNarrowBarDropsThePackageAndALowChartItsDeepRows() {
        assertThat(Drawn.of(FlameChart.of(scope), 220, 600).strings()).contains("HashMap.get");
        assertThat(Drawn.of(FlameChart.of(scope), 1000, 70).strings())
                .contains(MAIN)
                .doesNotContain(MAP);
    }

    private static Drawn stalled(Scope scope) {
        CallTree stalls = CallTree.of(scope, Measure.STALLED);
        return Drawn.of(new FlameChart(scope, stalls, false, List.of(), FlameChart.Matches.NO_SEARCH, 0, null));
    }
}
