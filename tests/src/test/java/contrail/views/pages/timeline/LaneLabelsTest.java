package contrail.views.pages.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.views.draw.Box;
import contrail.views.focus.Focus;
import contrail.views.kit.ChartPane;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LaneLabelsTest {
    private static final String POOL = "http-nio-127.0.0.1-8080-exec-";
    private static final String FOLD = "Quiet JVM threads (3)";

    private final Recording recording = Incident.recording(
            List.of(
                    "holder",
                    "worker-1",
                    POOL + "7",
                    POOL + "17",
                    "idle-app",
                    "Finalizer",
                    "VM Thread",
                    "JFR Recorder Thread"),
            Incident.millis(0, 1000));

    @Test
    void underItsPoolAThreadShowsWhatDiffersUnlessTheHeadingIsOutOfSight() {
        LaneRows rows = new LaneRows(recording, ThreadFilter.ALL, Arrangement.DEFAULT);
        int first = rows.rowOf(Incident.thread(recording, POOL + "7"));

        assertThat(draw(rows, 0, 400).strings()).containsSubsequence(POOL + "* (2)", "…exec-7", "…exec-17");
        assertThat(draw(rows, 0, 400).hitOn("…exec-17").tooltip()).isEqualTo(POOL + "17");
        assertThat(draw(rows, first, 400).strings()).containsSubsequence(POOL + "7", "…exec-17");
    }

    @Test
    void quietThreadsOfTheJvmFoldUnlessTheyAreAskedFor() {
        Scope finalizer = Scope.of(recording).with(ThreadFilter.of(Incident.thread(recording, "Finalizer")));
        LaneRows searched = new LaneRows(recording, ThreadFilter.ALL, Arrangement.DEFAULT.withFilter("Thread"));

        assertThat(Drawn.of(TimelineChart.of(Scope.of(recording))).strings())
                .containsSubsequence("idle-app", FOLD)
                .doesNotContain("Finalizer");
        assertThat(draw(searched, 0, 210).strings()).contains("VM Thread", "JFR Recorder Thread");
        assertThat(Drawn.of(TimelineChart.of(finalizer)).strings()).contains("Finalizer");
    }

    @Test
    void aClickASelectionAndTheFocusOpenTheFold() throws TimeoutException {
        Easel easel = new Easel(recording);
        ChartPane pane = (ChartPane) easel.put(TimelineView::new).root().lookup(".chart-pane");
        int finalizer = Incident.thread(recording, "Finalizer");

        easel.run(() -> easel.selection().selectThreads(ThreadFilter.of(finalizer)));
        assertThat(easel.drawn(pane).strings()).contains("Finalizer");
        Box fold = easel.drawn(pane).text(FOLD).box();
        easel.click(pane, new Drawn.Point(fold.x() + 20, fold.middle()));
        assertThat(easel.drawn(pane).strings()).doesNotContain("Finalizer");
        easel.run(() -> easel.selection().focus().set(new Focus.OneThread(finalizer)));
        assertThat(easel.drawn(pane).strings()).contains("Finalizer");
    }

    @Test
    void draggingTheEdgeMovesLanesTracksGesturesAndExports() throws TimeoutException {
        Easel easel = new Easel(recording);
        TimelineView view = easel.put(TimelineView::new);
        ChartPane pane = (ChartPane) view.root().lookup(".chart-pane");
        Drawn.Point edge = easel.drawn(pane).pointOf("Drag to resize");

        easel.drag(pane, edge, new Drawn.Point(edge.x() + 90, edge.y()));

        Drawn exported = Drawn.of(view.chart().orElseThrow());
        assertThat(exported.pixels()).allMatch(lane -> lane.box().x() == 300);
        assertThat(exported.pointOf("Drag to choose").x()).isEqualTo(300);
        assertThat(exported.pointOf("Stalled threads: ").x()).isEqualTo(300);
        assertThat(easel.selection().scope().get().isWhole()).isTrue();
        easel.drag(pane, new Drawn.Point(300, edge.y()), new Drawn.Point(400, edge.y()));
        assertThat(easel.selection().scope().get().range().startNanos()).isZero();
    }

    @Test
    void theFittingWidthShortensNoName() {
        LaneRows rows = new LaneRows(recording, ThreadFilter.ALL, Arrangement.DEFAULT);
        double width = GutterPainter.fittingWidth(rows.rows(), Drawn.DISPLAY.text());

        assertThat(draw(rows, 0, width).strings()).contains(POOL + "* (2)");
        assertThat(draw(rows, 0, width - 10).strings()).doesNotContain(POOL + "* (2)");
    }

    private Drawn draw(LaneRows rows, int firstRow, double nameWidth) {
        return Drawn.of(new TimelineChart(
                Scope.of(recording), recording.span(), rows, firstRow, Focus.none(), Set.of(), List.of(), nameWidth));
    }
}
