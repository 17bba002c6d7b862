package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Desk;
import contrail.fixtures.DumpedRun;
import contrail.model.ThreadInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Pasting a dump, and opening one beside its flight recording. */
@Timeout(120)
class DumpsInWindowTest {
    private final DumpedRun run = DumpedRun.named("first");

    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void openTheWindow() throws TimeoutException {
        desk = new Desk(folder, 1000, 900);
    }

    @AfterEach
    void nothingWentWrong() {
        desk.close();
        assertThat(folder.resolve("contrail.log")).doesNotExist();
    }

    private void copy(DataFormat format, Object content) {
        desk.interact(() -> Clipboard.getSystemClipboard().setContent(Map.of(format, content)));
    }

    private List<String> openNames() {
        return Desk.ask(() -> desk.workbench().recordings().all().stream()
                .map(open -> open.name().get())
                .toList());
    }

    @Test
    void pastedTextOpensAndIsNoRecentFile() throws IOException {
        copy(DataFormat.PLAIN_TEXT, Files.readString(run.dump()));
        desk.keys(KeyCode.CONTROL, KeyCode.V);
        assertThat(openNames()).containsExactly("Pasted text");
        assertThat(desk.selection().recording().threads())
                .extracting(ThreadInfo::name)
                .contains("clerk", "keeper");
        desk.keys(KeyCode.F5);
        assertThat(desk.notice()).contains("Reloaded");
        desk.menu("Close Recording");
        assertThat(desk.text(".welcome")).doesNotContain("Pasted text");
    }

    @Test
    void aTextFieldKeepsItsOwnPaste() {
        desk.drop(run.recording());
        copy(DataFormat.PLAIN_TEXT, "14:03");
        TextField field = desk.lookup(node -> node instanceof TextField && node.isVisible())
                .query();
        desk.interact(field::requestFocus);
        desk.keys(KeyCode.CONTROL, KeyCode.V);
        assertThat(field.getText()).contains("14:03");
        assertThat(desk.notice()).isEmpty();
    }

    @Test
    void whatIsNoDumpGetsANotice() {
        copy(DataFormat.PLAIN_TEXT, " ");
        desk.menu("Open from Clipboard");
        assertThat(desk.notice()).contains("Nothing to paste");
        copy(DataFormat.PLAIN_TEXT, "It froze.");
        desk.menu("Open from Clipboard");
        assertThat(desk.notice()).contains("Pasted text", "This is not a recording");
    }

    @Test
    void aDumpJoinsItsRecordingInEitherOrderAndStaysOnReload() {
        for (List<Path> files : List.of(List.of(run.recording(), run.dump()), List.of(run.dump(), run.recording()))) {
            files.forEach(desk::drop);
            desk.keys(KeyCode.F5);
            assertThat(desk.notice()).contains("Reloaded");
            assertThat(openNames()).containsExactly("app.jfr + dump.txt");
            assertThat(desk.selection().recording().facts().dumps()).hasSize(1);
            desk.menu("Close Recording");
        }
    }

    @Test
    void aCopiedFileOfAnotherRunOpensByItself() {
        desk.drop(run.recording());
        copy(DataFormat.FILES, List.of(DumpedRun.named("second").dump().toFile()));
        desk.menu("Open from Clipboard");
        assertThat(openNames()).containsExactly("app.jfr", "dump.txt");
    }
}
