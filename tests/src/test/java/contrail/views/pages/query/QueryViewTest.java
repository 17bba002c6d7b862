package contrail.views.pages.query;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.text.Secrecy;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.View;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The page keeps its result true to the selection, the snapshot and the showing of secrets. */
@Timeout(120)
class QueryViewTest {
    private static final String WAITS =
            "SELECT start, duration_nanos, thread, thread_id FROM waits WHERE thread LIKE 'worker%' ORDER BY thread";

    private Easel easel;
    private View view;

    @BeforeEach
    void open() throws TimeoutException {
        easel = new Easel(Incident.recording());
        view = easel.put(QueryPage.PAGE::view);
    }

    @Test
    void onlyTheUsersOwnSelectionNarrowsAQuery() {
        easel.run(() -> easel.selection().select(whole().with(threadCalled("worker-1"))));
        run(WAITS);
        assertThat(summary()).startsWith("2 rows").doesNotContain("selection");
        easel.run(easel.find(CheckBox.class, "#query-only-selection")::fire);
        assertThat(summary()).startsWith("1 row ").endsWith("for the selection");
        easel.run(easel.selection()::clear);
        assertThat(summary()).startsWith("2 rows");

        selectRow(1);
        assertThat(easel.selection().scope().get())
                .isEqualTo(whole().with(Incident.millis(200, 610)).with(threadCalled("worker-2")));
        run(WAITS);
        assertThat(summary()).startsWith("2 rows");
        easel.swap(Incident.later());
        assertThat(summary()).startsWith("2 rows");
    }

    @Test
    void afterASwapRowsLeadIntoTheNewSnapshotAndTheOldOneGoes() {
        WeakReference<Recording> old = new WeakReference<>(easel.selection().recording());
        run(WAITS);
        easel.run(easel.find(CheckBox.class, "#query-plotted")::fire);
        selectRow(1);
        easel.run(() -> view.setShowing(false));
        easel.swap(Incident.later());
        System.gc();
        assertThat(old.refersTo(null)).isTrue();

        easel.run(() -> view.setShowing(true));
        selectRow(0);
        assertThat(easel.selection().scope().get().threads()).isEqualTo(threadCalled("worker-1"));
        easel.fireLink("Show in timeline");
        assertThat(easel.requests()).containsExactly("page timeline");
    }

    @Test
    void whatWasMadeOfASecretGoesWhenSecretsAreHiddenAgain() {
        easel.swap(Incident.recording(List.of("password=hunter2"), Incident.millis(0, 1000)));
        reveal(true);
        run("SELECT reverse(thread) AS backwards FROM threads");
        assertThat(easel.texts(".table-cell")).anyMatch(text -> text.contains("2retnuh"));
        reveal(false);
        assertThat(summary()).startsWith("1 row ");
        assertThat(easel.texts(".table-cell")).noneMatch(text -> text.contains("2retnuh"));

        reveal(true);
        run("SELECT reverse(thread)::INT FROM threads");
        assertThat(easel.texts(".label")).anyMatch(text -> text.contains("2retnuh"));
        reveal(false);
        assertThat(easel.texts(".label")).noneMatch(text -> text.contains("2retnuh"));
    }

    @Test
    void escapeAndTheStatusBarCancel() {
        CodeArea editor = easel.find(CodeArea.class, "#query-editor");
        KeyEvent escape = new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ESCAPE, false, false, false, false);
        runEndlessly(() -> editor.fireEvent(escape));
        assertThat(easel.texts(".placeholder-text")).containsExactly("The query was cancelled.");
        runEndlessly(easel.background()::cancelAll);
        easel.run(() -> {});
        assertThat(easel.texts(".placeholder-text")).containsExactly("The query was stopped.");
        assertThat(easel.find(Button.class, "#query-cancel").isDisabled()).isTrue();
    }

    private void runEndlessly(Runnable interruption) {
        CodeArea editor = easel.find(CodeArea.class, "#query-editor");
        Button run = easel.find(Button.class, "#query-run");
        easel.run(() -> {
            editor.replaceText("SELECT sum(hash(i)) FROM range(1000000000000000) r(i)");
            run.fire();
            interruption.run();
        });
    }

    private void run(String query) {
        CodeArea editor = easel.find(CodeArea.class, "#query-editor");
        easel.run(() -> editor.replaceText(query));
        easel.run(easel.find(Button.class, "#query-run")::fire);
    }

    private void selectRow(int position) {
        TableView<?> table = easel.find(TableView.class, ".table-view");
        easel.run(() -> table.getSelectionModel().clearAndSelect(position));
    }

    private void reveal(boolean isRevealed) {
        easel.run(() -> easel.display()
                .set(new DisplayOptions(
                        Drawn.PALETTE, Drawn.DISPLAY.zone(), true, 1, isRevealed ? Secrecy.REVEALED : Secrecy.MASKED)));
    }

    private String summary() {
        return easel.texts("#query-summary").getFirst();
    }

    private Scope whole() {
        return Scope.of(easel.selection().recording());
    }

    private ThreadFilter threadCalled(String name) {
        return ThreadFilter.of(Incident.thread(easel.selection().recording(), name));
    }
}
