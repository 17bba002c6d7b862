package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Desk;
import contrail.fixtures.ReadTrace;
import contrail.fixtures.Recorded;
import contrail.model.ThreadFilter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ToolExportJourneyTest {
    @Test
    void theSelectedThreadGoesToPerfettoFromTheMenu(@TempDir Path folder) throws Exception {
        Path target = folder.resolve("trace.json");
        try (Desk desk = new Desk(folder)) {
            desk.drop(Recorded.file("convoy"));
            desk.interact(() -> desk.selection()
                    .selectThreads(ThreadFilter.matching(desk.selection().recording(), List.of("teller-1"))));
            desk.menu("Perfetto Trace…");
            desk.interact(
                    () -> desk.lookup("#export-file").queryTextInputControl().setText(target.toString()));
            desk.fire("Save");

            assertThat(desk.notice()).contains(target.toString(), "Time 0 of the trace");
        }
        assertThat(ReadTrace.of(Files.readAllBytes(target)).arrows())
                .extracting(arrow -> arrow.from().track())
                .containsOnly("teller-1");
    }
}
