package contrail.views.pages.overview;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Incident;
import contrail.fixtures.Outage;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import org.junit.jupiter.api.Test;

class OverviewChartTest {
    @Test
    void stalledThreadsStandUnderTheLoadOnOneRuler() {
        Drawn drawn = draw(Scope.of(Incident.recording()));
        assertThat(drawn.strings())
                .containsSubsequence("JVM user", "Stalled threads, 0 to 4")
                .containsOnlyOnce("Time (UTC)");
        assertThat(drawn.boxes(Drawn.PALETTE.danger()))
                .isNotEmpty()
                .allMatch(box -> box.y() > drawn.text("0%").baseline());
    }

    @Test
    void withoutALoadTheTrackHasItsOwnRulerAndFollowsTheThreads() {
        Scope outage = Scope.of(Outage.recording());
        assertThat(draw(outage).strings()).contains("Time (UTC)", "Stalled threads, 0 to 6");
        assertThat(draw(outage.with(ThreadFilter.of(Outage.FIRST_WORKER))).strings())
                .contains("Stalled of 1 selected, 0 to 1");
    }

    private static Drawn draw(Scope scope) {
        return Drawn.of(new OverviewChart(scope, scope.recordedRange()), 1000, OverviewChart.height(scope.facts()));
    }
}
