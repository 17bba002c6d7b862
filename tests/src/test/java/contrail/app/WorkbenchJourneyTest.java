package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.editors.Editors;
import contrail.fixtures.Desk;
import contrail.fixtures.Recorded;
import contrail.model.Scope;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.BorderPane;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

/** The tree, the tabs, the notices and the status line's cancel button. */
@Timeout(180)
class WorkbenchJourneyTest {
    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void openTheWindow() throws TimeoutException {
        desk = new Desk(folder, 1280, 720);
    }

    @AfterEach
    void nothingWentWrong() {
        desk.close();
        assertThat(folder.resolve("contrail.log")).doesNotExist();
    }

    @Test
    void pagesArePreviewedKeptAndClosed() {
        desk.drop(Recorded.file("convoy"));
        assertThat(desk.tabs()).containsExactly("Overview");
        assertThat(desk.pagesWithoutData()).contains("Calls").doesNotContain("Threads", "Compare", "Query");
        assertThat(row("Calls").getTooltip().getText()).contains("No method calls");
        assertThat(row("Blocking").getTooltip().getText()).contains("the monitor of Ledger");
        Finding worst = Findings.of(Scope.of(desk.selection().recording())).getFirst();
        assertThat(row("Blocking").lookup(".icon-" + worst.severity()))
                .as("%s", worst.severity())
                .isNotNull();

        desk.clickOn(row("Dumps"));
        desk.settle();
        assertThat(desk.tabs()).containsExactly("Overview", "Dumps");
        desk.keys(KeyCode.DOWN);
        assertThat(desk.tabs()).as("the heading is skipped").containsExactly("Overview", "CPU");
        desk.keys(KeyCode.ENTER);
        assertThat(Desk.ask(() -> desk.workbench().stage().getScene().getFocusOwner()))
                .isInstanceOf(ChartPane.class);
        desk.clickOn(row("Threads"));
        desk.settle();
        desk.click(".editors");
        desk.clickOn(row("Calls"));
        desk.settle();
        assertThat(desk.tabs()).containsExactly("Overview", "CPU", "Threads", "Calls");

        desk.clickOn("#tab-cpu", MouseButton.MIDDLE);
        desk.settle();
        assertThat(desk.tabs()).containsExactly("Overview", "Threads", "Calls");
        desk.menu("Close Other Tabs");
        assertThat(desk.tabs()).containsExactly("Calls");
        desk.menu("Close Tab");
        assertThat(desk.tabs()).containsExactly("Overview");
        assertThat(desk.menuItem("Close Tab").isDisable()).isTrue();
    }

    @Test
    void aNoticeAboutALoadEndsWithAReloadOrWithItsRecording() throws IOException {
        Path file = Files.copy(Recorded.file("convoy"), folder.resolve("app.jfr"));
        desk.drop(file, Files.createFile(folder.resolve("empty.jfr")));
        assertThat(desk.notice()).contains("empty.jfr");
        desk.menu("Reload");
        assertThat(desk.notice()).contains("Reloaded").doesNotContain("more)");
        Files.write(file, new byte[0]);
        desk.menu("Reload");
        assertThat(desk.notice()).contains("Not reloaded");
        desk.menu("Close Recording");
        assertThat(desk.notice()).isEmpty();
    }

    @Test
    void cancelStopsOnlyWhatIsShownAndAViewOffersToRunAgain() throws Exception {
        desk.drop(Recorded.file("convoy"));
        CountDownLatch gate = new CountDownLatch(1);
        Editors editors = desk.workbench().editors();
        View view = Desk.ask(() ->
                new SlowView(editors.views(editors.current().orElseThrow()).context(), gate));
        Background.Work export = Desk.ask(() -> {
            ((BorderPane) desk.lookup(".centre").query()).setCenter(view.root());
            view.setShowing(true);
            return desk.workbench().background().start("Exporting", _ -> gate.await(1, TimeUnit.HOURS), _ -> {});
        });

        cancel("Exporting");
        assertThat(Desk.ask(export::isRunning)).isFalse();
        cancel("Pondering");
        assertThat(desk.text(".centre")).contains("Pondering was cancelled.").doesNotContain("Waiting");
        gate.countDown();
        desk.fire("Run again");
        assertThat(desk.text(".centre")).isEqualTo("Done");
    }

    private void cancel(String label) throws TimeoutException {
        WaitForAsyncUtils.waitFor(
                1, TimeUnit.MINUTES, () -> desk.text(".status-bar").contains(label));
        desk.interact(() -> desk.lookup("#cancel-work").queryButton().fire());
    }

    private TreeCell<?> row(String title) {
        return desk.lookup(".recordings .tree-cell")
                .match((Node node) -> node.isVisible() && title.equals(((TreeCell<?>) node).getText()))
                .query();
    }

    private static final class SlowView extends View {
        SlowView(ViewContext context, CountDownLatch gate) {
            super(context);
            Label label = new Label("Waiting");
            root().setCenter(label);
            Background.Latest job = job("Pondering");
            follow(() -> job.start(() -> gate.await(1, TimeUnit.HOURS), _ -> label.setText("Done")));
        }
    }
}
