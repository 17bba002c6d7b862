package contrail.views.pages.overview;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.views.draw.Box;
import contrail.views.kit.ChartPane;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class OverviewViewTest {
    private final Recording recording = Incident.recording();
    private final Easel easel = new Easel(recording);

    OverviewViewTest() throws TimeoutException {}

    @Test
    void aClickOnAnIncidentSelectsItsFindingAndStaysOnThePage() {
        easel.put(OverviewView::new);
        ChartPane pane = easel.find(ChartPane.class, "#dashboard");
        Finding second = Findings.of(Scope.of(recording)).get(1);

        easel.click(pane, easel.drawn(pane).pointOf("Finding 2, "));

        assertThat(easel.selection().scope().get()).isEqualTo(second.evidence());
        assertThat(easel.texts(".finding:selected .finding-number")).containsExactly("2");
        assertThat(easel.requests()).isEmpty();
        easel.run(easel.selection()::clear);
        assertThat(easel.texts(".finding:selected .finding-number")).isEmpty();
    }

    @Test
    void theNameOfATrackOpensItsPage() {
        easel.put(OverviewView::new);
        ChartPane pane = easel.find(ChartPane.class, "#dashboard");
        Box name = easel.drawn(pane).text("CPU load").box();

        easel.click(pane, new Drawn.Point(name.x() + 2, name.middle()));

        assertThat(easel.requests()).containsExactly("page cpu");
    }
}
