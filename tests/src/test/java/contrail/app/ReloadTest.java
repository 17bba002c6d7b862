package contrail.app;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.app.recordings.OpenRecording;
import contrail.fixtures.Desk;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.text.Units;
import contrail.views.focus.Focus;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import contrail.views.selection.Selection;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Reading a recording again, and aligning a trace, under the open window. */
@Timeout(120)
class ReloadTest {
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

    @Test
    void aLongerFileKeepsTabsSelectionFocusAndZoomAndFreesTheOldSnapshot() throws Exception {
        Path file = folder.resolve("app.jfr");
        Path longer = folder.resolve("longer.jfr");
        recordTwice(file, longer);
        desk.drop(file);
        Pages.ALL.forEach(desk::show);
        desk.keys(CONTROL, KeyCode.W);
        desk.keys(KeyCode.ALT, KeyCode.DIGIT4);
        desk.show(Pages.withId(Page.TIMELINE));
        Selection selection = desk.selection();
        TimeRange span = selection.recording().span();
        TimeRange range =
                new TimeRange(span.startNanos() + span.lengthNanos() / 4, span.endNanos() - span.lengthNanos() / 4);
        desk.interact(() -> {
            ThreadFilter early = ThreadFilter.matching(selection.recording(), List.of("early"));
            selection.select(Scope.of(selection.recording()).with(range).with(early));
            selection.focus().set(new Focus.OneThread(early.chosen().findFirst().orElseThrow()));
            selection.reveal(range);
        });
        desk.settle();
        TimeRange zoom = selection.view().get();
        List<String> tabs = desk.tabs();
        String statusBefore = desk.text(".status-bar");
        WeakReference<Recording> old = new WeakReference<>(selection.recording());
        assertThat(zoom).isNotEqualTo(span);
        assertThat(threadNames(selection.recording())).doesNotContain("late");

        Files.move(longer, file, REPLACE_EXISTING);
        desk.keys(KeyCode.F5);

        Recording reloaded = selection.recording();
        assertThat(reloaded.span().endNanos()).isGreaterThan(span.endNanos());
        assertThat(threadNames(reloaded)).contains("late");
        assertThat(desk.text(".status-bar")).contains(Units.count(reloaded.eventCount(), "event"));
        assertThat(statusBefore).doesNotContain(Units.count(reloaded.eventCount(), "event"));
        assertThat(desk.notice()).contains("Reloaded");
        assertThat(desk.tabs()).isEqualTo(tabs);
        assertThat(desk.chart().orElseThrow().scope().recording()).isSameAs(reloaded);
        assertThat(selection.scope().get().range()).isEqualTo(range);
        assertThat(selection.scope().get().threads()).isEqualTo(ThreadFilter.matching(reloaded, List.of("early")));
        assertThat(selection.focus().get())
                .isInstanceOfSatisfying(
                        Focus.OneThread.class,
                        focus -> assertThat(reloaded.threadName(focus.thread())).isEqualTo("early"));
        assertThat(selection.view().get()).isEqualTo(zoom);

        assertThat(desk.isCollected(old)).as("the old snapshot is freed").isTrue();
    }

    @Test
    void aFailedReloadKeepsTheSnapshotAndSaysWhy() throws IOException {
        Path file = Files.copy(Sample.files().getLast(), folder.resolve("app.trace"));
        desk.drop(file);
        Recording before = desk.selection().recording();
        Files.writeString(file, "");
        desk.keys(KeyCode.F5);
        assertThat(desk.selection().recording()).isSameAs(before);
        assertThat(desk.notice()).contains("Not reloaded", "app.trace", "The file is empty.");

        desk.keys(CONTROL, SHIFT, KeyCode.C);
        assertThat(desk.notice()).contains("Copied");
        desk.fire("Dismiss (1 more)");
        assertThat(desk.notice()).contains("Not reloaded");
        desk.fire("Dismiss");
        assertThat(desk.notice()).isEmpty();
    }

    @Test
    void aTraceKeepsItsTabsWhenAlignedAndItsAlignmentWhenReloaded() throws IOException {
        List<String> lines = Files.readAllLines(Sample.files().getLast());
        Path file = Files.write(folder.resolve("app.trace"), lines.subList(0, lines.size() / 2));
        desk.drop(file);
        desk.show(Pages.withId("calls"));
        List<String> tabs = desk.tabs();
        desk.menu("Align Trace…");
        desk.fill("Date", "2500-01-01");
        desk.fire("Align");
        assertThat(desk.text(".dialog-pane")).contains("out of range");
        desk.fill("Date", "2020-02-03");
        desk.fill("Zone of its times", "+02:00");
        desk.fill("Move by (ms)", "500");
        desk.fire("Align");
        TimeRange aligned = desk.selection().recording().span();
        assertThat(EpochNanos.toInstant(aligned.startNanos())).isEqualTo("2020-02-03T07:41:06.979Z");
        assertThat(desk.tabs()).isEqualTo(tabs);

        Files.write(file, lines);
        desk.keys(KeyCode.F5);
        TimeRange reloaded = desk.selection().recording().span();
        assertThat(reloaded.startNanos()).isEqualTo(aligned.startNanos());
        assertThat(reloaded.endNanos()).isGreaterThan(aligned.endNanos());
    }

    @Test
    void recordingsOfOneNameAreToldApartAndABaselineFollowsItsRecording() throws IOException {
        for (String run : List.of("before", "after")) {
            desk.drop(Files.copy(
                    Recorded.file("convoy"),
                    Files.createDirectory(folder.resolve(run)).resolve("app.jfr")));
        }
        assertThat(desk.workbench().stage().getTitle()).isEqualTo("after/app.jfr – Contrail");
        assertThat(desk.text(".tree-view")).contains("before/app.jfr", "after/app.jfr");
        assertThat(desk.tabs()).contains("Overview · before/app.jfr", "Overview · after/app.jfr");

        OpenRecording before = desk.workbench().recordings().all().getFirst();
        OpenRecording after = desk.workbench().recordings().all().getLast();
        Recording first = after.recording();
        desk.interact(() -> before.session().baseline().set(Scope.of(first)));
        desk.keys(KeyCode.F5);
        assertThat(desk.workbench().stage().getTitle()).isEqualTo("after/app.jfr – Contrail");
        assertThat(before.session().baseline().get().recording())
                .isSameAs(after.recording())
                .isNotSameAs(first);

        desk.keys(CONTROL, SHIFT, KeyCode.W);
        assertThat(before.session().baseline().get()).isNull();
        assertThat(desk.workbench().stage().getTitle()).isEqualTo("app.jfr – Contrail");
    }

    private static List<String> threadNames(Recording recording) {
        return recording.threads().stream().map(ThreadInfo::name).toList();
    }

    /** Dumps one flight recording twice. Only the second file has the thread called "late". */
    private static void recordTwice(Path shorter, Path longer) throws IOException, InterruptedException {
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
            recording.enable("jdk.ThreadSleep").withoutThreshold();
            recording.start();
            sleepIn("early");
            recording.dump(shorter);
            sleepIn("late");
            recording.dump(longer);
        }
    }

    private static void sleepIn(String threadName) throws InterruptedException {
        Thread.ofPlatform()
                .name(threadName)
                .start(() -> {
                    try {
                        Thread.sleep(150);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                })
                .join();
    }
}
