package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.DumpedRun;
import contrail.fixtures.Recorded;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.data.facts.ThreadDump;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dumps join a flight recording of their run, and no other. */
class DumpsBesideRecordingTest {
    private final DumpedRun run = DumpedRun.named("first");

    @TempDir
    Path folder;

    private static List<Workspace> arrange(Path... files) {
        return Workspace.arrange(Importers.load(LoadRequest.of(List.of(files))).recordings());
    }

    private Path changedDump(String regex, String replacement) throws IOException {
        return Files.writeString(
                folder.resolve("changed.txt"), Files.readString(run.dump()).replaceAll(regex, replacement));
    }

    private void assertJoins(Path dump) {
        Recording alone = Recorded.load(run.recording());
        Recording joined = Recorded.load(dump, run.recording());
        assertThat(joined.name()).isEqualTo("app.jfr + " + dump.getFileName());
        assertThat(joined.threads()).extracting(ThreadInfo::name).containsOnlyOnce("clerk", "keeper");
        ThreadDump placed = joined.facts().dumps().getFirst();
        // HotSpot cuts the time to the second.
        assertThat(placed.timeNanos())
                .isBetween(
                        alone.span().startNanos() - 1_000_000_000, alone.span().endNanos());
        assertThat(placed.entries())
                .filteredOn(entry -> entry.owner() != 0)
                .extracting(entry -> alone.threadName(entry.thread()) + " " + alone.threadName(entry.owner()))
                .containsExactly("clerk keeper");
    }

    @Test
    void aDumpInLocalTimeLandsInsideTheRecording() {
        assertJoins(run.dump());
    }

    @Test
    void aDumpWithoutIdsOfTheOsJoinsByItsNames() {
        assertJoins(run.threadInfos());
    }

    @Test
    void aDumpWithoutAgesJoinsInTheZoneThatPutsItNear() throws IOException {
        assertJoins(changedDump(" elapsed=\\S+", ""));
    }

    @Test
    void aDumpOfAnotherRunStaysApart() {
        DumpedRun other = DumpedRun.named("second");
        assertThat(arrange(run.recording(), other.dump())).hasSize(2);
        assertThat(arrange(other.dump(), run.recording(), run.dump(), other.recording()))
                .extracting(workspace -> workspace.combined().origin().files())
                .containsExactlyInAnyOrder(
                        List.of(other.recording(), other.dump()), List.of(run.recording(), run.dump()));
    }

    @Test
    void aRestartWithTheSameThreadIdsIsToldByTheStartOfTheJvm() throws IOException {
        assertThat(arrange(run.recording(), changedDump("elapsed=\\S+", "elapsed=100.00s")))
                .hasSize(2);
    }

    @Test
    void aDumpWithoutIdsOfTheOsStaysApartIfItsTimeIsFarOff() throws IOException {
        Path late = Files.copy(run.threadInfos(), folder.resolve("late.txt"));
        Files.setLastModifiedTime(late, FileTime.from(Instant.now().plusSeconds(3_600)));
        assertThat(arrange(run.recording(), late)).hasSize(2);
    }

    @Test
    void theSummaryListsBothAndTheAlignmentOfATraceKeepsThem() throws IOException {
        JsonNode parts = Cli.json("summary", run.recording(), run.dump(), "--trace-offset", 5)
                .get("recordings");
        assertThat(parts.findValuesAsText("source")).containsExactly("app.jfr", "dump.txt");
        assertThat(parts.get(1).get("notes").toString()).contains("flight recording's run, inferred");
    }
}
