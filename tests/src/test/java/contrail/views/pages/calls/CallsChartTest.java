package contrail.views.pages.calls;

import static contrail.fixtures.Drawn.PALETTE;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.topics.calls.MethodTimes;
import contrail.views.draw.Drawing;
import contrail.views.focus.Focus;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallsChartTest {
    @Test
    void anEmptyChartSaysWhy() {
        assertThat(draw(Examples.notRecording(Topic.CALLS, "Trace them."), 600).prose())
                .endsWith("not recorded Trace them.");
    }

    @Test
    void barsShowTotalAndSelfTimeAndLeadToTheSlowestCall() {
        Drawn drawn = draw(Examples.calls(), 600);
        assertThat(drawn.strings()).containsSubsequence("Cart.total", "Tax.rate", "Job.run", "unknown");
        assertThat(barWidths(drawn, PALETTE.tint(PALETTE.user(), 0.3))).containsExactly(610L, 458L, 1L);
        assertThat(barWidths(drawn, PALETTE.user())).containsExactly(153L, 458L);
        assertThat(drawn.hitOn("Tax.rate").subject())
                .isInstanceOfSatisfying(
                        Focus.Event.class,
                        focus -> assertThat(focus.event().range()).isEqualTo(Examples.seconds(1, 4)));
    }

    @Test
    void onlyWholeRowsAreDrawn() {
        assertThat(draw(Examples.calls(), 60).strings()).contains("Cart.total").doesNotContain("Tax.rate");
    }

    private static List<Long> barWidths(Drawn drawn, int colour) {
        return drawn.boxes(colour).stream()
                .filter(box -> box.y() > Drawing.LEGEND_HEIGHT)
                .map(box -> (long) Math.ceil(box.width() - 0.01))
                .toList();
    }

    private static Drawn draw(Recording recording, int height) {
        Scope scope = Scope.of(recording);
        return Drawn.of(new CallsChart(scope, MethodTimes.of(scope)), 1000, height);
    }
}
