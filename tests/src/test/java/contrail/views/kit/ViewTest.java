package contrail.views.kit;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Desk;
import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.text.Units;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import contrail.views.pages.Pages;
import contrail.views.pages.overview.OverviewView;
import contrail.views.pages.timeline.TimelineChart;
import contrail.views.selection.Selection;
import contrail.views.selection.Session;
import contrail.views.tools.details.DetailsView;
import contrail.views.tools.events.EventsView;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every view does when it is hidden, closed or given a new snapshot. */
@Timeout(60)
class ViewTest {
    private final Easel easel = new Easel(Incident.recording());

    /** Notes what happens to it. */
    private static final class Noting extends View {
        final List<String> notes = new ArrayList<>();
        final ChartPane pane = chartPane("Chart");

        Noting(ViewContext context) {
            super(context);
            root().setCenter(pane);
            follow(this::update, selection().scope(), selection().view());
        }

        @Override
        protected void forget() {
            notes.add("forget");
        }

        private void update() {
            notes.add("update until " + Units.duration(selection().view().get().endNanos()));
            pane.show(TimelineChart.of(context().scope()));
        }
    }

    ViewTest() throws TimeoutException {}

    @Test
    void aShownViewUpdatesOnceAfterASwap() {
        Noting view = easel.put(Noting::new);
        easel.swap(Incident.later());
        assertThat(view.notes).containsExactly("update until 1.00 s", "forget", "update until 2.00 s");
    }

    @Test
    void aTableKeepsItsRowsThroughASwapAndAClickOnThemActsOnTheNewSnapshot() {
        EventsView events = easel.put(EventsView::new);
        easel.run(() -> events.choose(easel.selection().recording().tables().getFirst()));
        TableView<?> table = easel.find(TableView.class, ".table-view");
        Session.Swap swap = easel.session().prepare(Incident.workspace(Incident.later()));
        List<Object> meanwhile = new ArrayList<>();

        easel.run(() -> {
            easel.session().apply(swap);
            table.getSelectionModel().selectLast();
            meanwhile.addAll(List.of(
                    table.getItems().isEmpty(), easel.selection().focus().get()));
        });

        assertThat(meanwhile).containsExactly(false, Focus.none());
        assertThat(easel.selection().focus().get())
                .isInstanceOfSatisfying(
                        Focus.Event.class,
                        focus -> assertThat(easel.selection().recording().tables())
                                .contains(focus.event().table()));
    }

    @Test
    void findingsStayInSightUntilTheNewOnesAreReady() {
        OverviewView overview = easel.put(OverviewView::new);
        Node title = easel.find(Node.class, ".finding-title");
        Session.Swap swap = easel.session().prepare(Incident.workspace(Incident.later()));

        Node meanwhile = Desk.ask(() -> {
            easel.session().apply(swap);
            return overview.root().lookup(".finding-title");
        });
        easel.run(() -> {});

        assertThat(meanwhile).isSameAs(title);
        assertThat(easel.find(Node.class, ".finding-title")).isSameAs(title);
    }

    @Test
    void aHiddenViewLetsGoAtOnceAndCatchesUpLater() {
        Noting view = easel.put(Noting::new);
        easel.run(() -> view.setShowing(false));
        easel.swap(Incident.later());
        assertThat(view.notes).endsWith("forget");
        assertThat(view.pane.drawing()).isEmpty();
        easel.run(() -> view.setShowing(true));
        assertThat(view.pane.drawing()).isPresent();
    }

    @Test
    void theOverviewHidesAndClosesItsFindings() {
        OverviewView overview = easel.put(OverviewView::new);
        assertThat(easel.texts(".finding-title")).anyMatch(title -> title.contains("Deadlock"));
        easel.run(() -> overview.setShowing(false));
        easel.swap(Incident.later());
        assertThat(easel.texts(".finding-title")).isEmpty();
        easel.run(() -> overview.setShowing(true));
        easel.run(overview::close);
        easel.swap(Incident.recording(List.of("holder"), Incident.millis(0, 1000)));
        assertThat(easel.texts(".finding-title"))
                .as("the findings no longer follow the session")
                .isEmpty();
    }

    @Test
    void nothingKeepsTheOldSnapshotAlive() {
        List<View> views = new ArrayList<>();
        List<WeakReference<Object>> old = useEveryView(views);
        easel.swap(Incident.later());
        for (int attempt = 0; attempt < 10 && old.stream().anyMatch(held -> !held.refersTo(null)); attempt++) {
            easel.run(System::gc);
        }
        assertThat(old).allMatch(held -> held.refersTo(null));
        Reference.reachabilityFence(views);
    }

    /** Returns the recording and its symbols, which every table holds. */
    private List<WeakReference<Object>> useEveryView(List<View> views) {
        Selection selection = easel.selection();
        Recording recording = selection.recording();
        easel.run(() -> selection.select(Scope.of(recording).with(Incident.millis(1, 999))));
        easel.run(() -> selection.focus().set(Incident.spanAt(recording, "worker-1", 300)));
        List<Function<ViewContext, View>> makers = new ArrayList<>(List.of(DetailsView::new));
        Pages.ALL.forEach(page -> makers.add(page::view));
        for (Function<ViewContext, View> maker : makers) {
            View view = easel.put(maker);
            easel.run(() -> view.setShowing(false));
            views.add(view);
        }
        EventsView events = easel.put(EventsView::new);
        easel.run(() -> events.choose(recording.tables().getFirst()));
        views.add(events);
        return List.of(
                new WeakReference<>(recording),
                new WeakReference<>(recording.tables().getFirst().symbols()));
    }

    @Test
    void keysAndDragsMoveACamera() {
        ChartPane pane = easel.put(Noting::new).pane;
        ObjectProperty<Camera> camera = CameraGestures.install(pane);
        easel.drag(pane, new Drawn.Point(100, 100), new Drawn.Point(130, 90));
        assertThat(camera.get()).isEqualTo(Camera.FIT.moved(30, -10));
        easel.press(pane, KeyCode.HOME, false);
        easel.press(pane, KeyCode.W, false);
        assertThat(camera.get()).isEqualTo(Camera.FIT.zoomed(1.25, Point2D.ZERO));
    }
}
