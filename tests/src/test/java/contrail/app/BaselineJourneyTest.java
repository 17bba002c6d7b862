package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.app.recordings.OpenRecording;
import contrail.fixtures.Desk;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.views.pages.Pages;
import contrail.views.selection.Session;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Choosing, swapping and dropping a baseline in the window. */
@Timeout(120)
class BaselineJourneyTest {
    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void openTheWindow() throws TimeoutException {
        desk = new Desk(folder, 1400, 900);
    }

    @AfterEach
    void nothingWentWrong() {
        desk.close();
        assertThat(folder.resolve("contrail.log")).doesNotExist();
    }

    @Test
    void aFileBecomesTheBaselineSwapsSidesAndIsFreedWhenClosed() throws IOException {
        desk.drop(Files.copy(Sample.files().getFirst(), folder.resolve("after.jfr")));
        Path file = Files.copy(Sample.files().getFirst(), folder.resolve("before.jfr"));
        OpenRecording after = desk.workbench().recordings().all().getFirst();
        assertThat(desk.tabs()).doesNotContain("Compare");

        desk.interact(() -> desk.workbench()
                .loader()
                .openAsBaseline(file, after, () -> desk.workbench().editors().showComparison(after)));
        desk.settle();
        assertThat(desk.tabs()).contains("Compare");
        assertThat(desk.text(".baseline-chip")).contains("vs before.jfr");
        assertThat(desk.text("#compare-headline")).doesNotContain("Worse", "Better", "Comparing");

        desk.click("#baseline-swap");
        assertThat(desk.workbench().stage().getTitle()).startsWith("before.jfr");
        assertThat(desk.text(".baseline-chip")).contains("vs after.jfr");
        desk.click("#baseline-swap");
        Pages.ALL.forEach(desk::show);
        desk.show(Pages.withId("cpu"));
        assertThat(desk.text(".editors")).contains("Thread pool", "CPU time per second");

        WeakReference<Recording> baseline =
                new WeakReference<>(after.session().baseline().get().recording());
        desk.interact(() -> desk.workbench()
                .recordings()
                .close(desk.workbench().recordings().all().getLast()));
        desk.settle();
        assertThat(desk.lookup(".baseline-chip").query().isVisible()).isFalse();
        assertThat(desk.text(".editors")).doesNotContain("CPU time per second");
        assertThat(desk.isCollected(baseline))
                .as("hidden pages let go of the baseline")
                .isTrue();
    }

    @Test
    void aSelectionIsComparedWithTheTimeBeforeAndSurvivesAReload() throws IOException {
        desk.drop(Files.copy(Sample.files().getFirst(), folder.resolve("app.jfr")));
        Session session = desk.workbench().recordings().all().getFirst().session();
        assertThat(desk.menuItem("Compare with the Time Before the Selection").isDisable())
                .isTrue();
        TimeRange span = desk.selection().recording().span();
        long quarter = span.lengthNanos() / 4;
        TimeRange last = new TimeRange(span.endNanos() - quarter, span.endNanos());
        desk.interact(() ->
                desk.selection().select(Scope.of(desk.selection().recording()).with(last)));

        desk.menu("Compare with the Time Before the Selection");
        assertThat(session.baseline().get().range()).isEqualTo(last.shifted(-quarter));
        WeakReference<Recording> old = new WeakReference<>(desk.selection().recording());
        desk.keys(KeyCode.F5);
        assertThat(session.baseline().get())
                .isEqualTo(Scope.of(desk.selection().recording()).with(last.shifted(-quarter)));
        assertThat(desk.isCollected(old)).isTrue();

        desk.menu("Swap Before and After");
        assertThat(session.baseline().get().range()).isEqualTo(last);
        assertThat(desk.selection().scope().get().range()).isEqualTo(last.shifted(-quarter));
        desk.menu("Use the Selection as the Baseline");
        assertThat(desk.text("#compare-headline")).startsWith("The baseline is set");
        desk.click("#baseline-clear");
        assertThat(desk.text(".editors")).contains("Choose a baseline", "A File…");
    }
}
