package contrail.views.pages.blocking;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Recorded;
import contrail.model.Scope;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class GraphShapeTest {
    private final Scope scope = Scope.of(Recorded.load(Path.of("golden/hotspot/spring-chain.jfr.xz")));

    @Test
    void aLongChainStaysLegibleInAWidePaneAndInANarrowOne() {
        BlockingChart chart = BlockingChart.of(scope, Drawn.DISPLAY.text()).onScreen(Camera.FIT, Focus.none());
        Drawn narrow = Drawn.of(chart, 450, 700);
        assertThat(narrow.text("connection").size()).isGreaterThan(10);
        assertThat(narrow.text("connection").baseline())
                .isGreaterThan(narrow.text("Warehouse").baseline() + 200);
        assertThat(Drawn.of(chart, 1050, 400).text("connection").size()).isGreaterThan(10);
        assertThat(narrow.prose()).contains("4 in use, each held 2.01 s (inferred)");
    }
}
