package contrail.app;

import static javafx.scene.input.KeyCode.ALT;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import contrail.app.files.Sample;
import contrail.fixtures.Desk;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.text.Secrecy;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.kit.Page;
import contrail.views.selection.Selection;
import java.io.IOException;
import java.io.Reader;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The menus, dialogs, search and tool windows. */
@Timeout(120)
class CommandsTest {
    private static final String EVERY_KEY_OF_VERSION_ONE = """
        version=1
        theme=dark
        fontSize=16
        zone=Asia/Tokyo
        clockTime=false
        exportFolder=%1$s
        recent.0=%1$s/newer.jfr
        recent.1=%1$s/older.fmt
        layout.left=
        layout.left.size=210
        layout.right=details
        layout.right.size=250
        layout.bottom=problems
        layout.bottom.size=180
        window.x=11
        window.y=12
        window.width=900
        window.height=700
        window.maximised=false
        """;

    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void openTheWindow() throws TimeoutException {
        desk = new Desk(folder, 1000, 900);
    }

    @AfterEach
    void closeTheWindow() {
        desk.close();
    }

    @Test
    void aVersionOneSettingsFileOpensWholeAndIsWrittenBackUnchanged() throws Exception {
        desk.close();
        Path file = Files.writeString(
                folder.resolve("settings.properties"),
                EVERY_KEY_OF_VERSION_ONE.formatted(folder.toString().replace('\\', '/')));
        Properties stored = read(file);
        desk = new Desk(folder);
        Stage stage = desk.workbench().stage();
        assertThat(List.of(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight()))
                .containsExactly(11.0, 12.0, 900.0, 700.0);
        assertThat(desk.workbench().appearance().display().get())
                .isEqualTo(new DisplayOptions(Palette.DARK, ZoneId.of("Asia/Tokyo"), false, 16 / 13.0, Secrecy.MASKED));
        assertThat(desk.text(".welcome")).contains("newer.jfr", "older.fmt");
        assertThat(desk.notice()).isEmpty();

        desk.fire("Open the Sample");
        assertThat(desk.lookup(".tree-view").tryQuery()).isEmpty();
        desk.keys(CONTROL, KeyCode.DIGIT2);
        assertThat(dock("right").getWidth()).isEqualTo(250);
        assertThat(dock("bottom").getHeight()).isEqualTo(180);
        assertThat(desk.lookup("Everything was read.").tryQuery()).isPresent();
        desk.menu("Save Chart as Image…");
        assertThat(desk.lookup("#export-file").queryTextInputControl().getText())
                .isEqualTo(folder.resolve("shop-timeline.png").toString());
        desk.close();
        assertThat(read(file)).isEqualTo(stored);
    }

    @Test
    void menusFollowTheStateAndTicksFollowTheSettings() {
        assertThat(desk.menuItem("Reload").isDisable()).isTrue();
        desk.menu("Dark Theme");
        desk.menu("Light Theme");
        desk.menu("Light Theme");
        assertThat(Stream.of("System Theme", "Light Theme", "Dark Theme")
                        .map(name -> ((CheckMenuItem) desk.menuItem(name)).isSelected()))
                .containsExactly(false, true, false);
        desk.keys(CONTROL, KeyCode.EQUALS);
        assertThat(display().scale()).isEqualTo(14 / 13.0);
        desk.keys(CONTROL, KeyCode.DIGIT0);
        desk.menu("Reveal Secrets");
        desk.menu("Clock Time on Rulers");
        desk.menu("Time Zone…");
        desk.enter("lisbon");
        assertThat(display())
                .isEqualTo(new DisplayOptions(Palette.LIGHT, ZoneId.of("Europe/Lisbon"), false, 1, Secrecy.REVEALED));

        desk.menu("Keyboard Shortcuts");
        assertThat(desk.text(".dialog-pane")).contains("F5", "Reload", "Zoom at the pointer");
        desk.fire("Close");
        desk.menu("About Contrail");
        assertThat(desk.text(".dialog-pane"))
                .contains(folder.resolve("contrail.log").toString());
    }

    @Test
    void searchLeadsToThreadsMonitorsModulesAndMethods() {
        desk.fire("Open the Sample");
        desk.push(SHIFT).push(SHIFT);
        desk.settle();
        desk.keys(KeyCode.UP);
        assertThat(desk.text(".picker")).contains("About Contrail").doesNotContain("Align Trace");
        desk.keys(KeyCode.ESCAPE);
        assertThat(desk.lookup(".picker").tryQuery()).isEmpty();

        assertThat(search("auditor")).isEqualTo(Page.TIMELINE);
        assertThat(desk.selection().focus().get()).isInstanceOf(Focus.OneThread.class);
        assertThat(desk.selection().view().get())
                .as("typing does not reach the chart")
                .isEqualTo(desk.selection().recording().span());
        assertThat(search("Ledger")).isEqualTo("blocking");
        assertThat(desk.selection().focus().get()).isInstanceOf(Focus.Lock.class);
        assertThat(search("java.sql")).isEqualTo("modules");
        assertThat(desk.selection().focus().get()).isEqualTo(new Focus.Module("java.sql"));
        assertThat(search("Thread.run")).isEqualTo("flame");

        WeakReference<Recording> searched = new WeakReference<>(desk.selection().recording());
        desk.menu("Close Recording");
        assertThat(desk.isCollected(searched)).isTrue();
    }

    @Test
    void timesAreTypedAndATraceIsPutBesideARecording() {
        desk.fire("Open the Sample");
        Selection selection = desk.selection();
        long start = selection.recording().span().startNanos();
        desk.menu("Go to Time…");
        desk.fill("Time", "999s");
        desk.fire("Go");
        assertThat(desk.text(".dialog-pane")).contains("outside the recording");
        desk.fill("Time", "2s");
        desk.fire("Go");
        TimeRange view = selection.view().get();
        assertThat((view.startNanos() - start) + view.lengthNanos() / 2).isCloseTo(2_000_000_000L, within(10L));

        desk.click("#selection-from");
        desk.enter("soon");
        assertThat(desk.notice()).contains("Selection", "soon");
        desk.fill("From", "1s");
        desk.keys(KeyCode.ENTER);
        assertThat(selection.scope().get().range().startNanos()).isEqualTo(start + 1_000_000_000L);
        desk.menu("Clear the Selection");
        assertThat(selection.scope().get().isWholeTime()).isTrue();

        desk.click("bank.trace.txt");
        desk.menu("Align Trace…");
        desk.interact(() -> desk.lookup(".dialog-pane .combo-box")
                .queryComboBox()
                .getSelectionModel()
                .selectLast());
        desk.fire("Align");
        assertThat(desk.workbench().recordings().all())
                .singleElement()
                .satisfies(open -> assertThat(open.workspace().parts()).hasSize(2));
    }

    @Test
    void toolWindowsToggleResizeAndListProblems() throws IOException {
        desk.drop(Sample.files().getLast(), Files.createFile(folder.resolve("empty.jfr")));
        desk.fire("Show problems");
        assertThat(desk.lookup("empty.jfr: The file is empty.").tryQuery()).isPresent();
        Node handle = desk.lookup(".handle.left").query();
        double x = handle.localToScene(0, 0).getX() + 64;
        desk.interact(() -> handle.fireEvent(new MouseEvent(
                MouseEvent.MOUSE_DRAGGED,
                x,
                300,
                x,
                300,
                MouseButton.PRIMARY,
                0,
                false,
                false,
                false,
                false,
                true,
                false,
                false,
                false,
                false,
                false,
                null)));
        desk.settle();
        assertThat(dock("left").getWidth()).isCloseTo(250, within(5.0));
        desk.menu("Go to Threads");
        desk.menu("Maximise or Restore the View");
        assertThat(desk.lookup(".tool-window").queryAll()).isEmpty();
        desk.keys(ALT, KeyCode.DIGIT4);
        assertThat(desk.lookup(".tool-window").queryAll()).hasSize(3);
        desk.menu("Reset Layout");
        assertThat(desk.lookup(".tool-window").queryAll()).hasSize(2);
        assertThat(dock("left").getWidth()).isEqualTo(190);
        desk.menu("Go to Threads");
        desk.menu("Go to Overview");
        desk.menu("Next Tab");
        assertThat(activePage()).isEqualTo(Page.TIMELINE);
    }

    @Test
    void anUnexpectedFailureIsLoggedAndShown() throws InterruptedException {
        Thread.ofPlatform()
                .start(() -> {
                    throw new IllegalStateException("planted");
                })
                .join();
        desk.settle();
        assertThat(desk.notice()).contains("Unexpected error", "planted", "contrail.log");
        assertThat(folder.resolve("contrail.log")).content().contains("planted", "CommandsTest");
        desk.fire("Copy details");
        assertThat(Desk.ask(() -> Clipboard.getSystemClipboard().getString())).contains("CommandsTest");
    }

    /** Takes the first match, and returns the id of the page that it led to. */
    private String search(String query) {
        desk.keys(CONTROL, SHIFT, KeyCode.A);
        desk.enter(query);
        return activePage();
    }

    private String activePage() {
        return desk.workbench().editors().active().get().page().id();
    }

    private DisplayOptions display() {
        return desk.workbench().appearance().display().get();
    }

    private Region dock(String side) {
        return (Region) desk.lookup(".handle." + side).query().getParent();
    }

    private static Properties read(Path file) throws IOException {
        Properties properties = new Properties();
        try (Reader in = Files.newBufferedReader(file)) {
            properties.load(in);
        }
        return properties;
    }
}
