package contrail.views.pages.flame;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Desk;
import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.Examples;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.HeatGrid;
import contrail.model.topics.stacks.HeatMap;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.PackageWeights;
import contrail.model.topics.stacks.StackQuery;
import contrail.views.focus.Focus;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Sources;
import contrail.views.tools.details.DetailsView;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import org.controlsfx.control.CheckListView;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class HeatAndSourceTest {
    private static final String CART =
            "package shop;\nclass Cart {\n  void pay() {\n    tax();\n    total();\n  }\n}\n";

    private final Recording recording = recording();
    private final Easel easel = new Easel(recording);

    HeatAndSourceTest() throws TimeoutException {}

    /** A sample in each of the first four seconds. Three are at line 5 of Cart, under a server's frames. */
    private static Recording recording() {
        Constructed constructed = new Constructed();
        TableBuilder samples = constructed.table();
        for (int second = 0; second < 4; second++) {
            List<Frame> stack = new ArrayList<>(List.of(new Frame(Method.named("shop.Cart.pay"), second == 0 ? 4 : 5)));
            IntStream.range(0, 8)
                    .forEach(i -> stack.add(new Frame(Method.named("org.apache.catalina.Valve.step" + i), 1)));
            samples.add(second * Examples.SECOND, 0, 1, constructed.symbols().internStack(stack));
        }
        constructed
                .facts()
                .add(new Samples(Samples.Kind.CPU, samples.build(), Column.constant(4, 1), Column.constant(4, 0), 0));
        return constructed.build(1, 10 * Examples.SECOND);
    }

    private void selectTab(FlameView view, String title) {
        easel.run(() -> view.root().lookupAll(".tab-pane").stream()
                .flatMap(pane -> ((TabPane) pane).getTabs().stream())
                .filter(tab -> tab.getText().equals(title))
                .forEach(tab -> tab.getTabPane().getSelectionModel().select(tab)));
    }

    @Test
    void aDragOnTheHeatMapSelectsItsCells() {
        selectTab(easel.put(FlameView::new), "Heat map");
        ChartPane pane = easel.find(ChartPane.class, "#heat-map");
        Drawn drawn = easel.drawn(pane);
        easel.drag(pane, drawn.pointOf("1 sample\n00:00:03.000"), drawn.pointOf("1 sample\n00:00:01.000"));
        Scope selected = Desk.ask(() -> easel.selection().scope().get());
        assertThat(selected.range().startNanos()).isEqualTo(Examples.SECOND);
        assertThat(CallTree.of(selected, Measure.CPU).root().total()).isEqualTo(3);
        assertThat(easel.drawn(pane).lines(Drawn.PALETTE.text())).hasSize(1);
    }

    @Test
    void anEmptyHeatMapSaysWhy() {
        Scope scope = Scope.of(Examples.notRecording(Topic.CPU_SAMPLES, "Turn it on."));
        HeatMap map = HeatMap.of(scope, Measure.CPU, HeatGrid.over(Examples.SPAN, 0, 100, 50));
        assertThat(Drawn.of(new HeatChart(scope, map)).prose()).contains("not recorded", "Turn it on.");
    }

    @Test
    void theSourceOpensAtTheHottestLineOnceItCanBeFound() {
        easel.put(FlameView::new);
        easel.run(() -> easel.session().source().set(new Frame(Method.named("shop.Cart.pay"), 0)));
        assertThat(easel.texts(".no-source .label")).containsExactly("It is not listed.");
        easel.fireLink("Name the sources");
        easel.run(() -> easel.sources().put("shop.Cart", CART));
        assertThat(easel.texts("#source .figure")).contains("1", "3");
        easel.fireLink("Open in IDE");
        assertThat(easel.requests()).containsExactly("configure sources", "open shop.Cart.pay(Cart.java:5)");
    }

    @Test
    void linesThatDoNotFitTheFileAreCalledOut() {
        assertThat(doubtAbout(CART)).isEmpty();
        assertThat(doubtAbout("class Cart {}")).contains("no code at 2 of 2 recorded lines");
        assertThat(doubtAbout(CART.replace("tax();", "// gone"))).contains("no code at 1 of 2");
    }

    private String doubtAbout(String text) {
        Sources.Found file = new Sources.Found("Cart.java", text.lines().toList());
        return SourceListing.of(
                        file,
                        Scope.of(recording),
                        StackQuery.of(Measure.CPU),
                        new Frame(Method.named("shop.Cart$1.run"), 0))
                .doubt();
    }

    @Test
    void detailsMarkMyCodeAndFoldTheRestUntilAClick() {
        easel.put(DetailsView::new);
        easel.run(() -> easel.selection()
                .focus()
                .set(new Focus.Event(
                        new EventRef(recording.facts().samples().getFirst().table(), 0))));
        assertThat(easel.texts(".mine")).containsExactly("Cart.pay:4");
        assertThat(easel.texts(".frame")).hasSize(4).endsWith("… 6 frames");
        easel.fireLink("… 6 frames");
        assertThat(easel.texts(".frame")).hasSize(9).endsWith("Valve.step7:1");
        easel.run(() -> easel.session().myCode().set(MyCode.parse("org.apache")));
        assertThat(easel.texts(".mine")).hasSize(8);
    }

    @Test
    void theEditorChangesTheChoiceAndGoesBackToTheGuess() {
        ObjectProperty<@Nullable MyCode> chosen = new SimpleObjectProperty<>();
        PackageWeights.Root server = new PackageWeights.Root("org.apache.catalina", 1);
        MyCodeEditor editor =
                Desk.ask(() -> new MyCodeEditor(chosen, MyCode.parse("shop"), List.of(server), Drawn.DISPLAY.text()));
        TextField typed = (TextField) editor.root().lookup("#my-code-text");
        CheckListView<?> list = (CheckListView<?>) editor.root().getChildren().getLast();
        easel.run(() -> list.getItemBooleanProperty(0).set(true));
        assertThat(chosen.get()).isEqualTo(MyCode.parse("shop org.apache.catalina"));
        easel.run(() -> {
            typed.setText("not/a/package");
            editor.applyTyped();
        });
        assertThat(chosen.get()).isEqualTo(MyCode.parse("shop org.apache.catalina"));
        easel.run(() -> list.getItemBooleanProperty(0).set(false));
        assertThat(chosen.get()).isNull();
    }
}
