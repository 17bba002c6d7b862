package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.fixtures.Desk;
import contrail.model.Recording;
import contrail.views.kit.Controls;
import contrail.views.pages.Pages;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** From a mistyped query to a row's stack, and to the history after a restart. */
@Timeout(180)
class QueryJourneyTest {
    private static final String QUERY = "SELECT start, thread, stack_id\nFROM \"waits\" WHERE stack_id > 0";

    @TempDir
    Path folder;

    @Test
    void aQueryIsMendedRunFollowedAndRemembered() throws IOException, TimeoutException {
        try (Desk desk = new Desk(folder, 1400, 900)) {
            openThePage(desk);
            WeakReference<Recording> recording =
                    new WeakReference<>(desk.selection().recording());
            mendRunAndFollow(desk);
            desk.keys(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.W);
            assertThat(desk.isCollected(recording)).isTrue();
        }
        try (Desk desk = new Desk(folder, 1400, 900)) {
            CodeArea editor = openThePage(desk);
            MenuButton history = desk.lookup("#query-history").query();
            desk.interact(history::show);
            desk.interact(history.getItems().getFirst()::fire);
            assertThat(editor.getText()).isEqualTo(QUERY);
        }
        assertThat(folder.resolve("contrail.log")).doesNotExist();
    }

    private static void mendRunAndFollow(Desk desk) {
        CodeArea editor = desk.lookup("#query-editor").query();
        desk.write("SELECT nope\nFROM", 0);
        desk.fill("Filter tables and columns", "wait");
        desk.settle();
        desk.doubleClickOn("waits");
        desk.keys(KeyCode.CONTROL, KeyCode.ENTER);
        assertThat(editor.getText()).isEqualTo("SELECT nope\nFROM \"waits\"");
        assertThat(desk.text("#query-error")).contains("Line 1, column 8");
        assertThat(editor.getSelectedText()).isEqualTo("nope");

        desk.interact(() -> Controls.copy(QUERY));
        desk.keys(KeyCode.CONTROL, KeyCode.A);
        desk.keys(KeyCode.CONTROL, KeyCode.V);
        desk.type(KeyCode.SHIFT, KeyCode.SHIFT, KeyCode.F1);
        desk.keys(KeyCode.CONTROL, KeyCode.ENTER);
        assertThat(editor.getText()).isEqualTo(QUERY);
        assertThat(Desk.ask(() -> Window.getWindows().size())).isOne();
        assertThat(desk.notice()).isEmpty();

        desk.click("#query-result .table-cell");
        assertThat(desk.selection().scope().get().threadIds()).hasSize(1);
        assertThat(desk.text("#details")).contains("Stack");
        desk.click("#query-editor");
        desk.keys(KeyCode.ESCAPE);
        assertThat(desk.selection().scope().get().isWhole()).isFalse();
    }

    private static CodeArea openThePage(Desk desk) throws IOException {
        desk.drop(Sample.files().getFirst());
        assertThat(desk.tabs()).doesNotContain("Query");
        desk.show(Pages.withId("query"));
        return desk.lookup("#query-editor").query();
    }
}
