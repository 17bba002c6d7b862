package contrail.views.pages.memory;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Easel;
import contrail.fixtures.Leaking;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import javafx.scene.control.TabPane;
import org.junit.jupiter.api.Test;

class MemoryViewTest {
    @Test
    void aLeakLeadsToWhatKeepsTheObjects() throws Exception {
        Recording recording = Recorded.load(Leaking.file("leak", "G1", "paths"));
        Finding leak = Findings.of(Scope.of(recording)).stream()
                .filter(finding -> finding.rule().equals("memory-leak"))
                .findFirst()
                .orElseThrow();
        Easel easel = new Easel(recording);
        MemoryView view = easel.put(MemoryView::new);

        easel.run(() -> view.turnTo(leak));

        assertThat(easel.find(TabPane.class, ".inner")
                        .getSelectionModel()
                        .getSelectedItem()
                        .getText())
                .isEqualTo("Old objects");
    }
}
