package contrail.views.pages.timeline;

import static contrail.fixtures.Constructed.MILLI;
import static contrail.fixtures.Incident.spanAt;
import static contrail.fixtures.Incident.thread;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.views.focus.Focus;
import contrail.views.kit.ChartPane;
import contrail.views.selection.Selection;
import contrail.views.time.TimeAxis;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TimelineViewTest {
    private final Recording recording = Incident.recording();
    private final Easel easel = new Easel(recording);
    private final Selection selection = easel.selection();
    private final ChartPane pane =
            (ChartPane) easel.put(TimelineView::new).root().lookup(".chart-pane");

    TimelineViewTest() throws TimeoutException {}

    @Test
    void filterPinnedHiddenAndOpenLanesSurviveASwap() {
        typeOn("runner", "p\r");
        typeOn("worker-2", "h");
        TextField filter = easel.find(TextField.class, ".text-field");
        easel.run(() -> filter.setText("er"));
        easel.swap(Incident.later());
        assertThat(easel.drawn(pane).strings())
                .containsSubsequence("runner", "Cart.checkOut", "holder", "worker-1")
                .doesNotContain("worker-2", "left");
        easel.fireLink("Show 1 hidden thread");
        assertThat(easel.drawn(pane).strings()).contains("worker-2");
    }

    @Test
    void quickKeyPressesAreAllTaken() {
        typeOn("runner", "..");
        assertThat(selection.focus().get()).isEqualTo(spanAt(recording, "runner", 350));
        easel.click(pane, pointAt("worker-1", 300));
        easel.type(pane, "]");
        assertThat(selection.focus().get()).isEqualTo(spanAt(recording, "holder", 300));
        easel.type(pane, "[][");
        assertThat(selection.focus().get()).isEqualTo(spanAt(recording, "worker-1", 300));
    }

    @Test
    void shiftAndDownGoesToTheNextThreadAndOpensItsPool() {
        easel.click(pane, new Drawn.Point(10, pointAt("worker-* (2)", 0).y()));
        assertThat(easel.drawn(pane).strings()).doesNotContain("worker-1");
        typeOn("holder", "");
        easel.press(pane, KeyCode.DOWN, true);
        assertThat(selection.focus().get().thread()).isEqualTo(thread(recording, "worker-1"));
        assertThat(easel.drawn(pane).strings()).contains("worker-1");
    }

    @Test
    void aDragSelectsItsTimeAndItsLanes() {
        easel.drag(pane, pointAt("right", 200), pointAt("holder", 400));
        Scope scope = selection.scope().get();
        assertThat(scope.threads().chosen().mapToObj(recording::threadName)).containsExactly("holder", "right");
        assertThat(scope.range().lengthNanos()).isCloseTo(200 * MILLI, Offset.offset(2 * MILLI));
    }

    @Test
    void aClickOnALabelSelectsItsThreadAndASecondClickAll() {
        Drawn.Point label = new Drawn.Point(60, pointAt("holder", 0).y());
        easel.click(pane, label);
        assertThat(selection.scope().get().threads()).isEqualTo(ThreadFilter.of(thread(recording, "holder")));
        easel.click(pane, label);
        assertThat(selection.scope().get().isWhole()).isTrue();
    }

    @Test
    void thePointerGetsATooltipAndKeysZoomAndMarkThere() {
        easel.hover(pane, pointAt("holder", 300));
        assertThat(easel.texts(".chart-tooltip"))
                .singleElement()
                .asString()
                .startsWith("holder\nsleeping, 500 ms\nIdle\n");
        easel.press(pane, KeyCode.M, false);
        assertThat(selection.bookmarks().get().getFirst().nanos()).isCloseTo(300 * MILLI, Offset.offset(2 * MILLI));
        easel.press(pane, KeyCode.W, false);
        assertThat(selection.view().get().startNanos()).isCloseTo(100 * MILLI, Offset.offset(2 * MILLI));
        easel.press(pane, KeyCode.HOME, false);
        assertThat(selection.view().get()).isEqualTo(recording.span());
    }

    @Test
    void aDigitDimsItsState() {
        assertThat(easel.drawn(pane).strings()).contains("idle, sleeping");
        easel.type(pane, "7");
        assertThat(easel.drawn(pane).strings()).doesNotContain("idle, sleeping").contains("blocked on Ledger");
    }

    private void typeOn(String name, String characters) {
        easel.run(() -> selection.focus().set(new Focus.OneThread(thread(recording, name))));
        easel.type(pane, characters);
    }

    private Drawn.Point pointAt(String lane, long millis) {
        double x = TimeAxis.of(recording.span(), pane.box()).x(millis * MILLI);
        return new Drawn.Point(x, easel.drawn(pane).text(lane).box().middle());
    }
}
