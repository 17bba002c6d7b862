package contrail.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.ReadTrace;
import contrail.fixtures.Recorded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertToolsTest {
    @TempDir
    private Path folder;

    @Test
    void collapsedStacksOfASelectionAddUpToWhatStacksGives() throws IOException {
        Path out = folder.resolve("out.collapsed");
        Path file = Recorded.file("convoy");

        Cli run = Cli.run(
                "convert",
                "--to",
                "collapsed",
                "--measure",
                "blocked",
                "--thread",
                "teller*",
                "--from",
                "0.2s",
                "--out",
                out,
                file);

        assertThat(run.status()).as(run.err()).isZero();
        JsonNode stacks = Cli.json("stacks", "--measure", "blocked", "--thread", "teller*", "--from", "0.2s", file);
        long total = Files.readAllLines(out).stream()
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
        assertThat(total).isPositive().isEqualTo(stacks.get("total").asLong());
    }

    @Test
    void aTraceOfTwoRecordingsHasTheArrowsOfBoth() throws IOException {
        Path out = folder.resolve("out.json");

        Cli run = Cli.run(
                "convert", "--to", "perfetto", "--out", out, Recorded.file("convoy"), Recorded.file("deadlock"));

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(ReadTrace.of(Files.readAllBytes(out)).arrows())
                .extracting(arrow -> arrow.to().track())
                .contains("auditor / holds", "left / holds");
    }

    @Test
    void aMeasureThatWasNotRecordedLeavesNoFile() {
        Cli run = Cli.run(
                "convert",
                "--to",
                "pprof",
                "--measure",
                "calls",
                "--out",
                folder.resolve("out"),
                Recorded.file("convoy"));

        assertThat(run.status()).isEqualTo(ContrailCommand.FAILED);
        assertThat(run.err()).contains("Traced calls: not recorded.");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aRecordingInAFolderThatIsReadIsNotWrittenOver() throws IOException {
        Path input = Files.copy(Recorded.file("convoy"), folder.resolve("in.jfr"));

        Cli run = Cli.run("convert", "--to", "perfetto", "--out", input, folder);

        assertThat(run.err()).contains("one of the files being read");
        assertThat(input).hasSameBinaryContentAs(Recorded.file("convoy"));
    }
}
