package contrail.views.pages.cpu;

import static contrail.fixtures.Drawn.PALETTE;
import static contrail.fixtures.Examples.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.views.draw.Box;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.time.TimeAxis;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CpuChartTest {
    private static final TimeAxis AXIS = TimeAxis.of(Examples.SPAN, new Box(0, 0, 1400, 600));

    @Test
    void anEmptyChartSaysWhetherLoadWasRecorded() {
        assertThat(draw(Examples.quiet(), false).prose()).endsWith("none in this selection");
        assertThat(draw(Examples.notRecording(Topic.CPU_LOAD, "Turn it on."), false)
                        .prose())
                .endsWith("not recorded Turn it on.");
    }

    @Test
    void theSpikeReachesItsGridLineAndAnInvalidReadingIsAGap() {
        Drawn drawn = draw(Examples.cpu(4, Double.NaN), false);
        List<Box> user = drawn.boxes(PALETTE.user());
        Box spike = user.stream().max(Comparator.comparingDouble(Box::height)).orElseThrow();
        assertThat(spike.x()).isEqualTo(Math.floor(AXIS.x(4 * SECOND)));
        assertThat(spike.y()).isCloseTo(drawn.text(Units.percent(0.75)).box().middle(), within(2.0));
        double inGap = AXIS.x(7 * SECOND + SECOND / 2);
        assertThat(user).noneMatch(box -> box.x() <= inGap && inGap < box.right());
        assertThat(drawn.hitAt(inGap, spike.y()).orElseThrow().tooltip()).contains("JVM user not measured");
        assertThat(drawn.strings())
                .contains("100% is the whole machine, 4 hardware threads · 1 invalid reading left as gaps");
    }

    @Test
    void theScaleIsInCoresOnlyIfTheMachineIsKnown() {
        Drawn known = draw(Examples.cpu(4, 2), true);
        double limit =
                known.lines(PALETTE.danger()).getFirst().points().getFirst().y();
        assertThat(limit)
                .isCloseTo(known.text(Units.number(2.0) + " cores").box().middle(), within(2.0));
        Drawn unknown = draw(Examples.cpu(0, Double.NaN), true);
        assertThat(unknown.prose()).contains("its size is not recorded", Units.percent(0.5));
        assertThat(unknown.lines(PALETTE.danger())).isEmpty();
    }

    @Test
    void theHeatMapHasARowPerThreadThatLeadsToIt() {
        Scope scope = Scope.of(Examples.cpu(4, Double.NaN));
        Drawn drawn = Drawn.of(
                new CpuChart(
                        scope, Examples.SPAN, ThreadCpu.busiest(scope), Set.of(new LaneKey.Pool("t*")), false, null),
                1400,
                600);
        double y = drawn.text("t2").box().middle();
        assertThat(drawn.strings()).containsSubsequence("Busiest threads", "t1", "t2");
        assertThat(drawn.boxes(PALETTE.state(ThreadState.RUNNING)))
                .anyMatch(box -> box.contains(AXIS.x(4 * SECOND) + 5, y));
        assertThat(drawn.hitAt(AXIS.x(SECOND), y)).contains(new Hit("t2\nNo reading", new Focus.OneThread(2)));
        assertThat(drawn.hit("GC pause of").tooltip()).contains("Young");
    }

    private static Drawn draw(Recording recording, boolean inCores) {
        Scope scope = Scope.of(recording);
        return Drawn.of(
                new CpuChart(scope, Examples.SPAN, ThreadCpu.busiest(scope), Set.of(), inCores, null), 1400, 600);
    }
}
