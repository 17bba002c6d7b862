package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Desk;
import contrail.fixtures.JstackSeries;
import contrail.views.focus.Focus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Reads a series of dumps in the window, by mouse and keys. */
@Timeout(180)
class DumpsJourneyTest {
    private static final String GRID = "#dump-grid";

    @TempDir
    Path folder;

    @Test
    void fromTheGridToTheHolderItsTextAndAnEarlierStretch() throws IOException, TimeoutException {
        try (Desk desk = new Desk(folder, 1000, 900)) {
            desk.drop(JstackSeries.freeze()
                    .dump()
                    .thread("sync token=hunter2", JstackSeries.BLOCKED, 0, "shop.Sync.push:1")
                    .write(folder));
            desk.keys(KeyCode.CONTROL, KeyCode.DIGIT9);
            desk.menu("Recordings");
            assertThat(desk.text("#dumps-title"))
                    .as("the last of those with most stalled threads")
                    .startsWith("Dump 12 of 13");
            desk.interact(() -> desk.workbench()
                    .editors()
                    .current()
                    .orElseThrow()
                    .selection()
                    .focus()
                    .set(new Focus.Dumped(12, List.of())));
            desk.settle();
            desk.click("Text");
            assertThat(desk.text("#dump-text"))
                    .contains("sync token=", "shop.Sync.push(Source.java:1)")
                    .doesNotContain("hunter2");

            desk.clickOn(desk.find(GRID, "request-1\nblocked"));
            desk.settle();
            assertThat(desk.text("#details"))
                    .containsSubsequence("request-1", "Dump 7 of 13", "Held by", "refresher", "Rates.get:18");
            desk.keys(KeyCode.RIGHT);
            assertThat(desk.text("#details")).containsSubsequence("request-1", "Dump 8 of 13");
            assertThat(desk.text("#dumps-headline")).contains("7 threads wait behind refresher");

            desk.click("Who blocks whom");
            assertThat(desk.text("#wait-tree")).contains("refresher", "holds up 7", "request-7");
            desk.click("holds up 7");
            desk.click("Text");
            assertThat(desk.text("#dump-text"))
                    .contains("\"refresher\" #", "- locked <")
                    .doesNotContain("request-1");

            desk.fill("Search names and frames", "HashMap");
            desk.click("Flame graph");
            assertThat(desk.find("#flame-graph-of-dumps", "shop.Index.add\n9 stacks (100%)"))
                    .isNotNull();

            desk.fill("Search names and frames", "");
            desk.settle();
            desk.drag(desk.find(GRID, "Dump 2 of")).dropTo(desk.find(GRID, "Dump 5 of"));
            desk.settle();
            assertThat(desk.selection().scope().get().range().lengthNanos()).isEqualTo(30_000_000_000L);
            assertThat(desk.text("#dumps-title")).startsWith("Dump 5 of 13");
        }
        assertThat(folder.resolve("contrail.log")).doesNotExist();
    }
}
