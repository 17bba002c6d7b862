package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Recorded;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Following files and repositories as they grow. */
class FollowerTest {
    private static final Duration HOUR = Duration.ofHours(1);

    @TempDir
    Path folder;

    @Test
    void aFinishedFileGivesOneSnapshotWithAllItsEvents() throws IOException {
        Path file = Recorded.file("healthy");
        try (Follower follower = new Follower(file, HOUR)) {
            assertThat(follower.poll().orElseThrow().combined().eventCount())
                    .isEqualTo(load(file).eventCount());
            assertThat(follower.poll()).isEmpty();
        }
    }

    private static contrail.model.Recording load(Path file) {
        return Importers.load(LoadRequest.of(List.of(file))).recordings().getFirst();
    }
}
