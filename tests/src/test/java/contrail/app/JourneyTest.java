package contrail.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javafx.scene.input.KeyCode.ALT;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import contrail.app.files.Sample;
import contrail.fixtures.Desk;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.views.draw.Palette;
import contrail.views.kit.ListingTable;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import contrail.views.selection.Selection;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.geometry.Point2D;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whole journeys through the window, by mouse and keys. */
@Timeout(120)
class JourneyTest {
    private static final String TIMELINE = "#thread-timeline";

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
    void dropSelectVisitTheViewsAndExport() throws IOException {
        desk.drop(Recorded.file("convoy"), Files.createFile(folder.resolve("empty.jfr")));
        assertThat(desk.workbench().stage().getTitle()).isEqualTo("convoy.jfr – Contrail");
        assertThat(desk.notice()).contains("empty.jfr", "The file is empty.");
        assertThat(desk.text(".overview"))
                .containsSubsequence("teller threads waited", "the monitor of Ledger", "held by auditor, sleeping");
        desk.keys(CONTROL, KeyCode.DIGIT2);
        Point2D from = new Point2D(
                desk.find(TIMELINE, "blocked on Ledger").getX() + 10,
                desk.find(TIMELINE, "JVM user").getY());
        desk.drag(from).dropBy(50, 0);
        desk.settle();
        Scope scope = desk.selection().scope().get();
        assertThat(scope.range().lengthNanos()).isBetween(50_000_000L, 1_100_000_000L);
        assertThat(desk.text("#details")).contains("Selection", "blocked on Ledger");
        desk.keys(CONTROL, KeyCode.DIGIT3);
        assertThat(desk.find("#cpu-chart", "JVM user")).isNotNull();
        desk.keys(CONTROL, KeyCode.DIGIT5);
        assertThat(desk.find("#module-map", "The JDK")).isNotNull();
        desk.keys(CONTROL, KeyCode.DIGIT4);
        assertThat(desk.text("#blocking-headline"))
                .containsSubsequence(
                        "4 teller threads waited "
                                + Units.duration(4 * scope.range().lengthNanos()) + " in all for the monitor of Ledger",
                        "held by auditor");

        desk.keys(CONTROL, SHIFT, KeyCode.C);
        assertThat(Desk.ask(() -> Clipboard.getSystemClipboard().hasImage())).isTrue();
        for (String name : List.of("chart.svg", "chart.png")) {
            desk.click("#save-chart");
            desk.interact(() -> desk.lookup("#export-file")
                    .queryTextInputControl()
                    .setText(folder.resolve(name).toString()));
            desk.click("#confirm");
        }
        assertThat(folder.resolve("chart.svg"))
                .content(UTF_8)
                .contains(
                        "Who waited for what",
                        "convoy.jfr",
                        ">auditor<",
                        ">4 teller threads<",
                        ">Ledger<",
                        "Root cause",
                        "(" + Units.duration(scope.range().lengthNanos()) + ")");
        var image = ImageIO.read(folder.resolve("chart.png").toFile());
        assertThat(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                .contains(Palette.LIGHT.state(ThreadState.BLOCKED));
    }

    @Test
    void theFirstFindingLeadsToItsWindowItsThreadsAndBothStacks() throws IOException {
        desk.drop(Sample.files().getFirst());
        Recording recording = desk.selection().recording();
        Finding first = Findings.of(Scope.of(recording)).getFirst();

        desk.click(".finding-title");

        Scope scope = desk.selection().scope().get();
        assertThat(scope.range()).isEqualTo(first.evidence().range());
        assertThat(scope.range().lengthNanos()).isLessThan(recording.span().lengthNanos() / 4);
        assertThat(scope.threads().chosen().mapToObj(recording::threadName))
                .hasSize(10)
                .allMatch(name -> name.startsWith("request-"));
        assertThat(desk.text("#blocking-headline"))
                .containsSubsequence(
                        "10 request threads waited", "for a connection", "held by Shop.monthlyReport", "(inferred)");
        assertThat(desk.text("#details"))
                .containsSubsequence(
                        "Waiters' stack",
                        "ConnectionPool.getConnection",
                        "Inferred: ",
                        "Holder's stack",
                        "Connection.query",
                        "Shop.monthlyReport")
                .doesNotContain("$$Lambda");
    }

    @Test
    void zoomPanAndWalkTheChain() {
        desk.drop(Recorded.file("chain"));
        desk.keys(CONTROL, KeyCode.DIGIT2);
        Selection selection = desk.selection();
        Recording recording = selection.recording();
        desk.clickOn(desk.find(TIMELINE, "checkout\nblocked on Cart"));
        desk.settle();
        assertThat(desk.text("#details")).contains("checkout blocked on Cart", "pricing", "Workloads.hold");
        desk.write("]]", 0).sleep(50);
        desk.settle();
        assertThat(desk.text("#details")).contains("refresher sleeping");
        desk.write("[", 0);
        assertThat(recording.threadName(selection.focus().get().thread())).isEqualTo("pricing");
        desk.keys(KeyCode.W);
        desk.keys(KeyCode.W);
        TimeRange zoomed = selection.view().get();
        assertThat(zoomed.lengthNanos()).isCloseTo(Math.round(recording.span().lengthNanos() / 2.25), within(10L));
        desk.keys(KeyCode.D);
        assertThat(selection.view().get().startNanos()).isGreaterThan(zoomed.startNanos());
        TimeRange panned = selection.view().get();
        Point2D middle = desk.point(TIMELINE).query();
        desk.drag(middle, MouseButton.MIDDLE).dropBy(40, 0);
        assertThat(selection.view().get().startNanos()).isLessThan(panned.startNanos());
        desk.keys(KeyCode.M);
        assertThat(selection.bookmarks().get()).hasSize(1);
        TimeRange before = selection.view().get();
        desk.keys(KeyCode.HOME);
        assertThat(selection.view().get()).isEqualTo(recording.span());
        desk.keys(CONTROL, KeyCode.OPEN_BRACKET);
        assertThat(selection.view().get()).isEqualTo(before);
    }

    @Test
    void searchLeadsToEventsThatSortAndFilter() {
        desk.drop(Recorded.file("healthy"));
        desk.keys(CONTROL, SHIFT, KeyCode.A);
        desk.enter("test.Tick");

        TableView<Integer> cells = desk.lookup(".table-view").query();
        @SuppressWarnings("unchecked")
        ListingTable<EventRef> table = (ListingTable<EventRef>) cells.getParent();
        assertThat(table.rows()).hasSize(1500);
        // Column headers ignore the headless robot's clicks.
        desk.interact(() -> {
            cells.getSortOrder().add(cells.getColumns().getLast());
            cells.getColumns().getLast().setSortType(TableColumn.SortType.DESCENDING);
        });
        desk.clickOn(table);
        desk.settle();
        assertThat(table.rows().subList(0, 4))
                .extracting(event -> event.table().column(0).get(event.row()))
                .containsExactly(499L, 499L, 499L, 498L);
        desk.keys(CONTROL, KeyCode.F);
        desk.enter("no such text");
        assertThat(table.rows()).isEmpty();
    }

    @Test
    void layoutThemeAndRecentFilesAreRemembered() throws TimeoutException {
        desk.drop(Recorded.file("convoy"));
        desk.keys(CONTROL, KeyCode.DIGIT2);
        desk.keys(ALT, KeyCode.DIGIT2);
        desk.keys(CONTROL, SHIFT, KeyCode.P);
        desk.enter("dark theme");
        desk.close();
        desk = new Desk(folder, 1000, 900);
        assertThat(desk.text(".welcome")).contains("convoy.jfr");
        desk.keys(CONTROL, KeyCode.E);
        desk.keys(KeyCode.ENTER);
        assertThat(desk.workbench().appearance().display().get().palette()).isEqualTo(Palette.DARK);
        desk.keys(CONTROL, KeyCode.DIGIT2);
        assertThat(desk.lookup("#details").tryQuery()).isEmpty();
        desk.keys(SHIFT, KeyCode.F12);
        assertThat(desk.text("#details")).contains("Whole recording");
    }

    @Test
    void everyViewOpensOnEveryKindOfFileAndClosingFreesIt() throws IOException {
        for (Path file : List.of(Sample.files().getFirst(), Sample.files().getLast(), Recorded.file("deadlock"))) {
            desk.drop(file);
            WeakReference<Recording> recording =
                    new WeakReference<>(desk.selection().recording());
            for (Page page : Pages.ALL) {
                desk.show(page);
                // Query has nothing to draw until it is asked something, and Files and Logs has only tables.
                assertThat(desk.chart().isPresent())
                        .as("%s", page)
                        .isEqualTo(!page.id().matches("query|bundle"));
            }
            desk.keys(CONTROL, KeyCode.BACK_SLASH);
            assertThat(desk.lookup(".editors").queryAll()).hasSize(2);
            desk.keys(CONTROL, SHIFT, KeyCode.W);
            assertThat(desk.text(".welcome")).contains("Drop a recording");
            assertThat(desk.isCollected(recording))
                    .as("%s is freed", file.getFileName())
                    .isTrue();
        }
    }
}
