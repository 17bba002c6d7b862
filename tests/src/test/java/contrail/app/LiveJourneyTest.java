package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.live.LiveRecording;
import contrail.app.search.Choice;
import contrail.fixtures.Desk;
import contrail.fixtures.JammingProgram;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

/** A JVM that the test starts is watched and dumped, and a growing recording is followed. */
@Timeout(240)
class LiveJourneyTest {
    @TempDir
    Path folder;

    private Desk desk;
    private Process program;

    @BeforeEach
    void open() throws TimeoutException {
        desk = new Desk(folder.resolve("settings"), 1280, 720);
    }

    @AfterEach
    void close() {
        desk.close();
        program.destroyForcibly();
    }

    @Test
    void aStallShowsLiveAndWhatArrivedOutlivesTheJvm() throws Exception {
        program = JammingProgram.start();
        choose("Watch live");
        await(() -> live() != null);
        assertThat(desk.text("#live-status")).isEqualTo("Live");

        JammingProgram.tell(program, "stall");
        await(() -> desk.text(".findings").contains("JammingProgram.work"));

        press("#live-pause");
        assertThat(desk.text("#live-status")).isEqualTo("Paused");
        Recording paused = shown();
        JammingProgram.tell(program, "during-pause");
        Path saved = folder.resolve("saved.jfr");
        await(() -> hasThread(save(saved), "during-pause"));
        assertThat(shown()).isSameAs(paused);

        press("#live-pause");
        await(() -> hasThread(shown(), "during-pause"));

        program.destroyForcibly();
        await(() -> desk.text("#live-status").equals("Ended"));
        await(() -> desk.notice().contains("What has arrived stays open."));
        assertThat(hasThread(save(saved), "during-pause")).isTrue();

        Path scratch = shown().origin().files().getFirst();
        desk.menu("Close Recording");
        await(() -> !Files.exists(scratch));
    }

    @Test
    void aThreadDumpOpensAndCanBeSaved() throws Exception {
        program = JammingProgram.start();
        choose("Take a thread dump");
        await(() -> Desk.ask(() -> desk.workbench().editors().current().isPresent()));

        assertThat(shown().threads()).map(ThreadInfo::name).contains("worker-7");
        assertThat(desk.menuItem("Save Recording…").isDisable()).isFalse();
    }

    @Test
    void aGrowingRecordingIsFollowedUntilItIsStopped() throws Exception {
        Path repository = Files.createDirectory(folder.resolve("repository"));
        program =
                JammingProgram.start("-XX:StartFlightRecording", "-XX:FlightRecorderOptions:repository=" + repository);
        Path file;
        try (Stream<Path> files = Files.walk(repository)) {
            file = files.filter(Files::isRegularFile).findFirst().orElseThrow();
        }
        desk.interact(() -> desk.workbench().lives().follow(file));
        await(() -> live() != null);

        JammingProgram.tell(program, "latecomer");
        await(() -> hasThread(shown(), "latecomer"));
        assertThat(Desk.ask(() -> desk.workbench()
                        .editors()
                        .current()
                        .map(open -> open.selection()
                                .view()
                                .get()
                                .equals(open.recording().span()))))
                .contains(true);

        press("#live-stop");
        await(() -> desk.text("#live-status").equals("Ended"));
        assertThat(hasThread(save(folder.resolve("saved.jfr")), "latecomer")).isTrue();
    }

    /** Picks the test's own JVM by its name and process id. */
    private void choose(String action) {
        desk.menu("Running JVMs…");
        pick("JammingProgram (" + program.pid() + ")");
        desk.settle();
        pick(action);
    }

    private void pick(String name) {
        ListView<Choice> list = desk.lookup(".picker .list-view").queryListView();
        Choice choice = Desk.ask(() -> list.getItems().stream()
                .filter(item -> item.name().equals(name))
                .findFirst()
                .orElseThrow());
        desk.interact(() -> {
            list.getSelectionModel().select(choice);
            list.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false));
        });
    }

    private LiveRecording live() {
        return Desk.ask(() -> desk.workbench().lives().active().get());
    }

    private Recording shown() {
        return Desk.ask(() -> desk.workbench().editors().current().orElseThrow().recording());
    }

    private Recording save(Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            live().saveTo(out);
        }
        return Recorded.load(file);
    }

    private static boolean hasThread(Recording recording, String name) {
        return recording.threads().stream().anyMatch(thread -> thread.name().equals(name));
    }

    private void await(Callable<Boolean> condition) throws TimeoutException {
        WaitForAsyncUtils.waitFor(60, TimeUnit.SECONDS, () -> {
            desk.sleep(200);
            return condition.call();
        });
    }

    /** A live window may never be idle, so this does not wait for that. */
    private void press(String id) {
        desk.interact(() -> desk.lookup(id).queryButton().fire());
    }
}
