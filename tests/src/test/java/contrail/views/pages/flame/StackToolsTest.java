package contrail.views.pages.flame;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Desk;
import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.Examples;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Samples;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.StackQuery;
import contrail.model.topics.stacks.Transform;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.kit.ChartPane;
import contrail.views.pages.timeline.TimelinePage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The panes under the flame graph, the trail and the frame's menu. */
class StackToolsTest {
    private static final String SERVE = "web.Server.serve";
    private static final String GET = "shop.Shop.get";
    private static final String QUERY = "db.Pool.query";

    private Easel easel;
    private FlameView view;

    private static Recording server() {
        String request = SERVE + " " + GET + " " + QUERY;
        return Examples.sampled(
                Samples.Kind.CPU,
                request + " db.Wire.read",
                request + " db.Wire.read",
                SERVE + " " + GET,
                SERVE + " web.Server.poll");
    }

    @BeforeEach
    void open() throws TimeoutException {
        easel = new Easel(server());
        view = easel.put(FlameView::new);
        easel.run(() -> easel.session().myCode().set(MyCode.parse("shop")));
    }

    @Test
    void aStepShowsInEveryPaneAndTheExportOutlastsAReloadAndIsUndoneInTheTrail() {
        easel.run(easel.find(CheckBox.class, "#only-my-code")::fire);
        easel.swap(server());
        Chart chart = Desk.ask(view::chart).orElseThrow();
        assertThat(chart.title()).endsWith("Only my code");
        assertThat(Drawn.of(chart).strings()).contains(GET, QUERY).doesNotContain(SERVE, "db.Wire.read");
        assertThat(easel.texts(".method-names .table-cell"))
                .contains("Shop.get")
                .doesNotContain("Server.serve");

        easel.run(easel.find(Button.class, ".trail .chip")::fire);
        assertThat(Drawn.of(Desk.ask(view::chart).orElseThrow()).strings()).contains(SERVE);
        assertThat(easel.find(CheckBox.class, "#only-my-code").isSelected()).isFalse();
    }

    @Test
    void theTreeOpensItsHotPathFollowsTheKeysAndSharesItsMethod() {
        easel.run(() -> tab("Call tree"));
        assertThat(rows("#call-tree")).containsExactly(SERVE, GET, QUERY, "db.Wire.read", "web.Server.poll");

        TableView<?> tree = easel.find(TableView.class, "#call-tree");
        easel.run(() -> tree.getSelectionModel().select(2));
        assertThat(rows("#callers")).containsExactly(QUERY, GET, SERVE);
        Stream.of(KeyCode.LEFT, KeyCode.LEFT, KeyCode.LEFT).forEach(key -> easel.press(tree, key, false));
        assertThat(rows("#call-tree")).containsExactly(SERVE, GET, "web.Server.poll");
        easel.run(() -> tab("Callees"));
        assertThat(rows("#callees")).containsExactly(GET, QUERY, "db.Wire.read");

        easel.run(() -> tab("Lines"));
        assertThat(easel.texts(".method-names .table-cell")).contains("Shop.get, line not recorded");
        easel.run(() -> view.search("db.Wire.read", Measure.CPU));
        assertThat(((TreeRows.Row) tree.getSelectionModel().getSelectedItem())
                        .node()
                        .name())
                .isEqualTo("db.Wire.read");
    }

    @Test
    void theMenuTakesStepsAndMarksTheMethodInTheTimeline() {
        StackState state = new StackState();
        Scope scope = easel.selection().scope().get();
        state.stacks().set(Stacks.of(scope, StackQuery.of(Measure.CPU), false));
        List<MenuItem> items = new ArrayList<>();
        easel.put(context -> {
            items.addAll(
                    new FrameMenu(context, state, context.background().latest("")).items(List.of(SERVE, GET, QUERY)));
            return TimelinePage.PAGE.view(context);
        });
        ChartPane pane = easel.find(ChartPane.class, ".chart-pane");
        assertThat(easel.drawn(pane).strings()).doesNotContain("In Pool.query");

        choose(items, "Show in timeline");
        assertThat(easel.requests()).containsExactly("page timeline");
        assertThat(easel.selection().scope().get().threads().chosen()).containsExactly(3);
        assertThat(easel.drawn(pane).strings()).contains("In Pool.query");

        choose(items, "Hide Pool.query");
        assertThat(state.steps().get()).containsExactly(new Transform(Transform.Kind.HIDE, QUERY));
    }

    @Test
    void childrenTooNarrowToShowMakeOneBar() {
        String[] stacks = IntStream.range(0, 5000).mapToObj(i -> "main m" + i).toArray(String[]::new);
        CallTree tree = CallTree.of(Scope.of(Examples.sampled(Samples.Kind.CPU, stacks)), Measure.CPU);
        assertThat(FlameLayout.of(tree.root(), 0, 1000, 0, 50))
                .map(FlameLayout.Bar::isCrowd)
                .containsExactly(false, false, true);
    }

    private void choose(List<MenuItem> items, String text) {
        easel.run(items.stream()
                .filter(item -> text.equals(item.getText()))
                .findFirst()
                .orElseThrow()::fire);
    }

    private void tab(String title) {
        for (Node node : view.root().lookupAll(".tab-pane")) {
            TabPane tabs = (TabPane) node;
            tabs.getTabs().stream()
                    .filter(tab -> tab.getText().equals(title))
                    .forEach(tabs.getSelectionModel()::select);
        }
    }

    private List<String> rows(String id) {
        TableView<?> table = easel.find(TableView.class, id);
        return Desk.ask(() -> table.getItems().stream()
                .map(row -> ((TreeRows.Row) row).node().name())
                .toList());
    }

    @Test
    void theDetailsOfAFrameFollowTheMeasure() {
        TableView<?> methods = easel.find(TableView.class, ".method-names .table-view");
        easel.run(() -> methods.getSelectionModel().select(0));
        assertThat(easel.selection().focus().get()).isInstanceOf(Focus.Code.class);

        ComboBox<?> measure = easel.find(ComboBox.class, ".combo-box");
        easel.run(() -> measure.getSelectionModel().select(Measure.ALLOCATION.ordinal()));

        assertThat(easel.selection().focus().get()).isEqualTo(Focus.none());
    }
}
