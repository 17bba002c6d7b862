package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.settings.Settings;
import contrail.fixtures.Desk;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import contrail.views.selection.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.event.ActionEvent;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class SourcesJourneyTest {
    private static final String DUMP = """
            2026-01-05 10:00:00
            Full thread dump OpenJDK 64-Bit Server VM (25+36 mixed mode, sharing):

            "main" #1 prio=5 os_prio=0 tid=0x00007f0000000001 nid=0x1 runnable  [0x00007f0000001000]
               java.lang.Thread.State: RUNNABLE
            \tat %s.App.main(App.java:2)

            """;

    @TempDir
    Path folder;

    private Session open(Desk desk, String application) throws IOException {
        desk.drop(Files.writeString(folder.resolve(application + ".txt"), DUMP.formatted(application)));
        return Desk.ask(() -> desk.workbench().editors().current().orElseThrow().session());
    }

    @Test
    void theChoiceOfMyCodeIsRememberedForItsApplicationAlone() throws Exception {
        try (Desk desk = new Desk(folder, 1280, 720)) {
            Session session = open(desk, "shop");
            desk.show(Pages.withId(Page.FLAME));
            desk.interact(desk.lookup("#my-code").queryButton()::fire);
            desk.fill("Packages or classes, with commas between", "shop, extra");
            TextField typed = desk.lookup("#my-code-text").query();
            desk.interact(() -> typed.fireEvent(new ActionEvent()));
            desk.settle();
            assertThat(Desk.ask(session.myCode()::get)).isEqualTo(MyCode.parse("extra shop"));
        }
        try (Desk desk = new Desk(folder, 1280, 720)) {
            assertThat(Desk.ask(open(desk, "bank").myCode()::get)).isNull();
            desk.menu("Close Recording");
            assertThat(Desk.ask(open(desk, "shop").myCode()::get)).isEqualTo(MyCode.parse("extra shop"));
        }
    }

    @Test
    void placesAndTheCommandAreNamedInADialogAndRemembered() throws Exception {
        Path sources = Files.createDirectory(folder.resolve("sources"));
        Files.writeString(sources.resolve("App.java"), "package shop;\nclass App { void main() { work(); } }");
        try (Desk desk = new Desk(folder, 1280, 720)) {
            Session session = open(desk, "shop");
            desk.show(Pages.withId(Page.FLAME));
            desk.interact(() -> session.source().set(new Frame(Method.named("shop.App.main"), 2)));
            desk.settle();
            desk.fire("Name the sources…");
            ListView<Path> places = desk.lookup("#source-places").query();
            desk.interact(() -> places.getItems().add(sources));
            desk.fill("IDE command", "ide");
            desk.fire("Save");
            assertThat(desk.text(".dialog-pane")).contains("an argument with {file}");
            desk.fill("IDE command", "\"" + folder.resolve("absent") + "\" {file}");
            desk.fire("Save");
            assertThat(desk.text("#source")).contains("void main() { work(); }");
            desk.fire("Open in IDE");
            assertThat(desk.notice()).contains("absent cannot be started");
        }
        assertThat(new Settings(folder).paths("sources")).containsExactly(sources);
    }
}
