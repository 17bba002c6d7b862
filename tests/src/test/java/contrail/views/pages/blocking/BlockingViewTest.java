package contrail.views.pages.blocking;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Desk;
import contrail.fixtures.Easel;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Waits;
import contrail.views.focus.Focus;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.Test;

class BlockingViewTest {
    @Test
    void theTablesFollowTheSelectionAlsoWhileOneInstantIsShown() throws TimeoutException {
        Recording recording = new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 0, 400, "Early", 3)
                .waited(Waits.Kind.MONITOR_ENTER, 2, 600, 900, "Late", 4)
                .build(4, 1000);
        Easel easel = new Easel(recording);
        easel.put(BlockingView::new);
        CheckBox instant = easel.find(CheckBox.class, ".check-box");
        easel.run(() -> instant.setSelected(true));
        assertThat(easel.texts(".table-cell")).contains("t3", "t4");

        easel.run(() -> easel.selection().select(Scope.of(recording).with(new TimeRange(500, 1000))));
        assertThat(easel.texts("#blocking-headline")).singleElement().asString().contains("t4", "Late");
        assertThat(easel.texts(".table-cell")).contains("t4").doesNotContain("t3");
    }

    @Test
    void aRowOfTheStallsPutsThatStallInFocus() throws TimeoutException {
        Recording recording = new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 0, 400, "Ledger", 3)
                .waited(Waits.Kind.FILE_WRITE, 2, 600, 900, "audit.log", 0)
                .build(3, 1000);
        Easel easel = new Easel(recording);
        easel.put(BlockingView::new);
        TabPane tabs = easel.find(TabPane.class, ".tab-pane");
        TableView<?> stalls = (TableView<?>)
                Desk.ask(() -> tabs.getTabs().getFirst().getContent().lookup(".table-view"));

        easel.run(() -> stalls.getSelectionModel().select(1));

        assertThat(easel.texts(".table-cell")).contains("the monitor of Ledger", "a write to audit.log");
        assertThat(easel.selection().focus().get())
                .isInstanceOfSatisfying(
                        Focus.Stall.class,
                        focus -> assertThat(focus.id().resource().name()).isEqualTo("audit.log"));
    }
}
