package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.settings.Settings;
import contrail.fixtures.Desk;
import contrail.fixtures.Recorded;
import contrail.views.focus.Focus;
import contrail.views.kit.Page;
import contrail.views.pages.blocking.BlockingPage;
import contrail.views.pages.cpu.CpuPage;
import contrail.views.pages.modules.ModulesPage;
import contrail.views.pages.timeline.TimelinePage;
import contrail.views.selection.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.MouseButton;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a user of an IDE expects of the window. */
@Timeout(180)
class HabitsJourneyTest {
    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void openTheWindow() throws TimeoutException {
        desk = new Desk(folder, 1280, 720);
        desk.drop(Recorded.file("convoy"));
    }

    @AfterEach
    void nothingWentWrong() {
        desk.close();
        assertThat(folder.resolve("contrail.log")).doesNotExist();
    }

    @Test
    void aWaitsMenuLeadsToItsFlameGraphAndBackReturnsInOneStep() {
        desk.show(TimelinePage.PAGE);
        desk.clickOn(desk.find("#thread-timeline", "Held by"), MouseButton.SECONDARY);
        desk.settle();
        ContextMenu menu = Desk.ask(() -> Window.getWindows().stream()
                .filter(ContextMenu.class::isInstance)
                .map(ContextMenu.class::cast)
                .findFirst()
                .orElseThrow());
        assertThat(menu.getItems())
                .extracting(MenuItem::getText)
                .contains("Select This Wait", "Go to the Holder", "Copy the Stack")
                .doesNotContain("Show All Time");
        desk.interact(() -> {
            menu.hide();
            menu.getItems().get(1).fire();
        });
        desk.settle();
        assertThat(frontPage()).isEqualTo(Page.FLAME);
        assertThat(desk.selection().scope().get().threads().chosen()).hasSize(1);
        desk.menu("Back");
        assertThat(frontPage()).isEqualTo(Page.TIMELINE);
        assertThat(desk.selection().scope().get().isWhole()).isTrue();
        desk.menu("Forward");
        assertThat(frontPage()).isEqualTo(Page.FLAME);
    }

    @Test
    void detailsShowsThePagesSubjectOrGivesItsRoomBack() {
        desk.show(BlockingPage.PAGE);
        assertThat(desk.text("#details"))
                .contains("Waiting for the monitor of Ledger")
                .doesNotContain("Thread time by state");
        desk.show(ModulesPage.PAGE);
        assertThat(desk.lookup("#details").tryQuery()).isEmpty();
        Selection selection = desk.selection();
        desk.interact(() -> selection.focus().set(new Focus.Module("java.base")));
        desk.settle();
        assertThat(desk.text("#details")).contains("java.base");
    }

    @Test
    void chartsAboveEachOtherShareTheirAxis() {
        desk.show(TimelinePage.PAGE);
        desk.show(CpuPage.PAGE);
        desk.menu("Move Tab Below or Above");
        List<Bounds> charts = Stream.of("#thread-timeline", "#cpu-chart")
                .map(id -> desk.bounds(desk.lookup(id).<Node>query()).query())
                .toList();
        assertThat(charts.getLast().getMinY()).isGreaterThan(charts.getFirst().getMaxY());
        assertThat(charts.getLast().getMinX()).isEqualTo(charts.getFirst().getMinX());
        assertThat(charts.getLast().getWidth()).isEqualTo(charts.getFirst().getWidth());
        assertThat(charts.getLast().getHeight()).as("the tables give way").isGreaterThan(180);
    }

    @Test
    void aChartIsSavedUnderTheNameThatIsTyped() throws TimeoutException, IOException {
        desk.close();
        Settings settings = new Settings(folder);
        settings.set("exportFolder", folder);
        settings.save();
        desk = new Desk(folder, 1280, 720);
        desk.menu("Reopen the Last Files");
        assertThat(desk.tabs()).containsExactly("Overview");
        desk.menu("Save Chart as Image…");
        desk.targetWindow("Save Chart as Image");
        desk.enter("ticket");
        assertThat(folder.resolve("ticket.png")).isNotEmptyFile();
    }

    @Test
    void everyItemOfTheFileMenuHasALetterOfItsOwn() {
        List<String> texts = desk.lookup(".menu-bar").queryAs(MenuBar.class).getMenus().getFirst().getItems().stream()
                .map(MenuItem::getText)
                .filter(Objects::nonNull)
                .toList();
        assertThat(texts).hasSizeLessThan(16).allMatch(text -> text.contains("_"));
        assertThat(texts)
                .extracting(text -> Character.toLowerCase(text.charAt(text.indexOf('_') + 1)))
                .doesNotHaveDuplicates();
    }

    private String frontPage() {
        return Desk.ask(() -> desk.workbench().editors().active().get().page().id());
    }
}
