package contrail.views.tools;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Easel;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.table.EventRef;
import contrail.views.focus.Focus;
import contrail.views.kit.ChartPane;
import contrail.views.pages.overview.FindingsView;
import contrail.views.tools.details.DetailsView;
import contrail.views.tools.events.EventsView;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ToolViewsTest {
    private final Recording recording = Incident.recording();
    private final Easel easel = new Easel(recording);

    ToolViewsTest() throws TimeoutException {}

    @Test
    void aLinkInTheDetailsMovesTheFocus() {
        easel.put(DetailsView::new);
        assertThat(easel.texts(".headline")).containsExactly("Whole recording");
        easel.run(() -> easel.selection().focus().set(Incident.spanAt(recording, "runner", 150)));
        assertThat(easel.texts(".code")).containsExactly("Report.render:42");
        easel.fireLink("runner");
        assertThat(easel.texts(".headline")).containsExactly("runner");
    }

    @Test
    void aFindingSelectsItsEvidenceAndLeavesTheListAsItIs() {
        easel.put(context -> new FindingsView(context, _ -> {}));
        List<String> titles = easel.texts(".finding-title");
        easel.fireLink("Deadlock");
        assertThat(easel.selection().scope().get().threads().chosen().mapToObj(recording::threadName))
                .containsExactly("left", "right");
        assertThat(easel.requests()).singleElement().asString().startsWith("topic");
        assertThat(easel.selection().focus().get()).isInstanceOf(Focus.Ring.class);
        assertThat(easel.texts(".finding-title")).containsExactlyInAnyOrderElementsOf(titles);
    }

    @Test
    void aFindingAboutAStallLeadsToBlockingWithThatStallInFocus() {
        easel.put(context -> new FindingsView(context, _ -> {}));

        easel.fireLink("From ");

        Scope scope = easel.selection().scope().get();
        assertThat(scope.range()).isEqualTo(Incident.millis(100, 610));
        assertThat(scope.threads().chosen().mapToObj(recording::threadName))
                .containsExactly("holder", "worker-1", "worker-2");
        assertThat(easel.requests()).containsExactly("page blocking");
        assertThat(easel.selection().focus().get())
                .isInstanceOfSatisfying(
                        Focus.Stall.class,
                        focus -> assertThat(focus.id().resource().name()).isEqualTo("shop.Ledger"));
    }

    @Test
    void aFieldIsPlottedForTheSelectedThreadsAndCanBeSaved() {
        EventsView events = easel.put(EventsView::new);
        easel.run(() -> events.choose(recording.tables().getFirst()));
        ComboBox<?> field = easel.find(ComboBox.class, "#plotted-field");
        easel.run(() -> field.getSelectionModel().selectLast());
        easel.swap(Incident.later());
        ChartPane pane = easel.find(ChartPane.class, "#field-plot");
        assertThat(easel.drawn(pane).hit("Source line: 7 to 9")).isNotNull();
        easel.run(easel.find(Button.class, "#save-plot")::fire);
        assertThat(easel.requests()).containsExactly("save Tick: Source line");
        easel.run(() -> easel.selection().selectThreads(ThreadFilter.of(1)));
        assertThat(easel.drawn(pane).prose()).contains("no value to plot");
    }

    @Test
    void theChosenEventTypeSurvivesASwapAndItsRowsLeadToTheTimeline() {
        EventsView events = easel.put(EventsView::new);
        easel.run(() -> events.choose(recording.tables().getFirst()));
        Recording later = Incident.later();
        easel.swap(later);
        assertThat(easel.texts(".tree-cell")).contains("Tests   3", "Tick   3");
        TableView<?> table = easel.find(TableView.class, ".table-view");
        easel.run(() -> table.getSelectionModel().select(2));
        easel.press(table, KeyCode.ENTER, false);
        assertThat(easel.selection().focus().get())
                .isEqualTo(new Focus.Event(new EventRef(later.tables().getFirst(), 2)));
        assertThat(easel.requests()).containsExactly("page timeline");
    }
}
