package contrail.views.pages;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Desk;
import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.Examples;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.AgentCalls;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.text.Units;
import contrail.model.topics.stacks.Measure;
import contrail.views.focus.Focus;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.pages.calls.CallsPage;
import contrail.views.pages.cpu.CpuPage;
import contrail.views.pages.flame.FlamePage;
import contrail.views.pages.flame.FlameView;
import contrail.views.pages.io.IoPage;
import contrail.views.pages.modules.ModulesPage;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The CPU, flame, calls, I/O and modules pages show a new snapshot with the user's settings, and let the old one go. */
class PagesAfterSwapTest {
    private Easel easel;
    private View view;

    @Test
    void theCpuPageKeepsItsUnitAndOffersItOnlyWhereItApplies() throws TimeoutException {
        open(CpuPage.PAGE, Examples.cpu(4, Double.NaN));
        ComboBox<?> unit = easel.find(ComboBox.class, ".combo-box");
        easel.run(() -> unit.getSelectionModel().selectLast());
        assertThat(drawn().strings()).contains(Units.number(4.0) + " cores", "t* (2)");
        easel.swap(Examples.quiet());
        assertThat(unit.isDisabled()).isTrue();
        assertThat(drawn().strings()).doesNotContain("t2");
        easel.swap(Examples.cpu(8, Double.NaN));
        assertThat(unit.isDisabled()).isFalse();
        assertThat(drawn().strings()).contains(Units.number(8.0) + " cores");
    }

    @Test
    void theFlamePageKeepsItsZoomAndSearchAndFollowsTheDataToAnotherMeasure() throws TimeoutException {
        open(FlamePage.PAGE, Examples.sampled(Samples.Kind.CPU, "main left", "main left", "main right"));
        ChartPane pane = easel.find(ChartPane.class, ".chart-pane");
        Stream.of(KeyCode.ENTER, KeyCode.ENTER, KeyCode.RIGHT).forEach(key -> easel.press(pane, key, false));
        easel.run(() -> ((FlameView) view).search("deep", Measure.CPU));
        assertThat(drawn().strings()).contains("right").doesNotContain("left");
        easel.swap(Examples.sampled(Samples.Kind.WALL, "main left", "main right deep"));
        assertThat(drawn().strings()).contains("deep").doesNotContain("left");
        assertThat(drawn().prose()).contains(Units.percent(0.5) + " matches · Width is wall-clock samples");
        easel.press(pane, KeyCode.BACK_SPACE, false);
        assertThat(drawn().strings()).contains("left", "right");
    }

    @Test
    void theCallsPageOpensTheTabWithDataUntilTheUserChooses() throws TimeoutException {
        open(CallsPage.PAGE, Examples.agentCalls(AgentCalls.SUCCESS));
        assertThat(selectedTab()).isEqualTo("JVMTI");
        easel.swap(Examples.calls());
        assertThat(selectedTab()).isEqualTo("Methods");
        assertThat(drawn().strings()).contains("Cart.total");
        TabPane tabs = tabs();
        easel.run(() -> tabs.getSelectionModel().selectLast());
        easel.swap(Examples.quiet());
        assertThat(selectedTab()).isEqualTo("JVMTI");
        assertThat(drawn().strings()).doesNotContain("Cart.total");
    }

    @Test
    void theIoPageReordersItsTabsAndKeepsTheChosenOne() throws TimeoutException {
        open(IoPage.PAGE, transfers());
        TabPane tabs = tabs();
        assertThat(selectedTab()).isEqualTo("Reads and writes");
        assertThat(drawn().strings()).contains("a.log");
        easel.run(() -> tabs.getSelectionModel().selectLast());
        easel.swap(Examples.handles(List.of(Examples.seconds(1, 2))));
        assertThat(tabs.getTabs())
                .map(Tab::getText)
                .containsExactly("Handles", "Not closed", "Failed opens", "Reads and writes");
        assertThat(selectedTab()).isEqualTo("Failed opens");
        assertThat(drawn().strings()).contains("file-0").doesNotContain("a.log");
    }

    @Test
    void theModulesPageKeepsItsQuestionAndItsSelectedModule() throws TimeoutException {
        open(ModulesPage.PAGE, modules("app", ""));
        TextField packageName = easel.find(TextField.class, "#access-package");
        easel.run(() -> packageName.setText("jdk.internal.misc"));
        easel.run(() -> easel.selection().focus().set(new Focus.Module("java.base")));
        assertThat(easel.texts(".headline")).containsExactly("No, ALL-UNNAMED cannot use jdk.internal.misc.");
        easel.swap(modules("app", "--add-exports java.base/jdk.internal.misc=ALL-UNNAMED"));
        assertThat(easel.texts(".headline")).containsExactly("Yes, ALL-UNNAMED can use jdk.internal.misc.");
        assertThat(drawn().strings())
                .contains("java.base", "--add-exports jdk.internal.misc")
                .doesNotContain("The JDK");
        easel.swap(Examples.quiet());
        easel.swap(modules("app", ""));
        assertThat(drawn().strings()).contains("shop", "The JDK");
    }

    @Test
    void compareWithSetsAndFollowsTheBaseline() throws TimeoutException {
        open(ModulesPage.PAGE, modules("app", ""));
        Recording before = modules("before", "");
        easel.openBeside(before);
        compareWith("before");
        assertThat(easel.session().baseline().get()).isEqualTo(Scope.of(before));
        assertThat(selectedTab()).isEqualTo("Changes since before");
        easel.swap(Examples.quiet());
        assertThat(selectedTab()).isEqualTo("Changes since before (partly compared)");
        easel.run(() -> easel.session().baseline().set(Scope.of(modules("another", ""))));
        assertThat(selectedTab()).startsWith("Changes since another");
        compareWith("Stop Comparing");
        assertThat(selectedTab()).isEqualTo("Changes");
    }

    @Test
    void hiddenPagesLetTheOldSnapshotGo() throws TimeoutException {
        List<Object> stillOpen = new ArrayList<>();
        List<WeakReference<Recording>> old = new ArrayList<>();
        Map<Page, Supplier<Recording>> pages = Map.of(
                CpuPage.PAGE, () -> Examples.cpu(4, 2),
                FlamePage.PAGE, Examples::calls,
                CallsPage.PAGE, Examples::calls,
                IoPage.PAGE, PagesAfterSwapTest::transfers,
                ModulesPage.PAGE, () -> modules("app", ""));
        for (Map.Entry<Page, Supplier<Recording>> page : pages.entrySet()) {
            open(page.getKey(), page.getValue().get());
            old.add(new WeakReference<>(easel.selection().recording()));
            easel.run(() -> view.setShowing(false));
            easel.swap(Examples.quiet());
            assertThat(view.chart()).isEmpty();
            stillOpen.add(view);
        }
        System.gc();
        assertThat(old).allMatch(recording -> recording.refersTo(null));
        assertThat(stillOpen).hasSameSizeAs(old);
    }

    private void open(Page page, Recording recording) throws TimeoutException {
        easel = new Easel(recording);
        view = easel.put(page::view);
    }

    private Drawn drawn() {
        return Drawn.of(Desk.ask(view::chart).orElseThrow());
    }

    private TabPane tabs() {
        return easel.find(TabPane.class, ".tab-pane");
    }

    private String selectedTab() {
        return tabs().getSelectionModel().getSelectedItem().getText();
    }

    private void compareWith(String choice) {
        MenuButton menu = easel.find(MenuButton.class, ".menu-button");
        easel.run(() -> {
            menu.getOnShowing().handle(null);
            menu.getItems().stream()
                    .filter(item -> choice.equals(item.getText()))
                    .findFirst()
                    .orElseThrow()
                    .fire();
        });
    }

    private static Recording transfers() {
        return Examples.transfers(List.of(new Examples.Transfer(Waits.Kind.FILE_READ, "a.log", 1, 0, 5, 1)));
    }

    private static Recording modules(String name, String jvmArguments) {
        return Examples.modules(name, Examples.moduleGraph(), jvmArguments);
    }
}
