package contrail.app.live;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.log.ErrorLog;
import contrail.app.shell.Notices;
import contrail.fixtures.Desk;
import contrail.fixtures.Recorded;
import contrail.model.Scope;
import contrail.model.rules.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The notice for a live warning follows its finding. */
class LiveNoticesTest {
    @TempDir
    Path folder;

    private static Finding waited(String title) {
        return Finding.plain(
                "lock-contention",
                Finding.Severity.WARNING,
                title,
                "",
                true,
                null,
                Scope.of(Recorded.load(Recorded.file("convoy"))),
                0);
    }

    @Test
    void itIsRewordedShortenedDroppedAndNotRepeatedOnceDismissed() throws Exception {
        List<Finding> early = List.of(waited("Workers waited 1 s"));
        List<Finding> late = List.of(waited("Workers waited 207 s" + " and more".repeat(40)));
        try (Desk desk = new Desk(folder, 1280, 720)) {
            Notices notices = Desk.ask(() -> new Notices(new Label(), new ErrorLog(folder)));
            desk.interact(
                    () -> ((BorderPane) desk.workbench().stage().getScene().getRoot()).setCenter(notices.root()));
            desk.settle();
            LiveNotices live = new LiveNotices(notices);
            Consumer<List<Finding>> arrive = warnings -> {
                desk.interact(() -> live.showWarnings("server", warnings, _ -> Notices.link("Show", () -> {})));
                desk.settle();
            };

            arrive.accept(early);
            assertThat(desk.notice()).contains("waited 1 s");
            arrive.accept(late);
            assertThat(desk.notice())
                    .contains("waited 207 s", "…")
                    .doesNotContain("more)")
                    .hasSizeLessThan(200);
            arrive.accept(List.of());
            assertThat(desk.notice()).isEmpty();

            arrive.accept(early);
            desk.fire("Dismiss");
            arrive.accept(List.of());
            arrive.accept(late);
            assertThat(desk.notice()).isEmpty();
        }
    }
}
