package contrail.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.fixtures.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code export} and {@code report} with a baseline. */
class BaselineExportTest {
    @TempDir
    Path folder;

    private Path sample;

    @BeforeEach
    void findTheSample() throws IOException {
        sample = Sample.files().getFirst();
    }

    @ParameterizedTest
    @CsvSource({
        "memory, >Baseline<",
        "jvm, >Baseline<",
        "exceptions, >Baseline<",
        "io, >Baseline<",
        "flame, >Shrank<",
        "compare, >Top changes<"
    })
    void aViewShowsTheBaseline(String view, String expected) {
        Path out = folder.resolve("chart.svg");
        assertThat(Cli.run("export", "--view", view, "--baseline", sample, "--out", out, sample)
                        .status())
                .isZero();
        assertThat(out).content(UTF_8).contains(expected, "· baseline shop.jfr");
    }

    @Test
    void theReportOpensWithTheComparison() {
        Path out = folder.resolve("report.html");
        assertThat(Cli.run("report", "--baseline", sample, "--out", out, sample).status())
                .isZero();
        assertThat(out)
                .content(UTF_8)
                .containsSubsequence(
                        "Compared with shop.jfr",
                        "class=\"lead\"",
                        "<h2>Findings",
                        ">Baseline<",
                        "CPU time per second",
                        "Thread pool");
    }

    @Test
    void whatCannotBeComparedIsRefusedAndWritesNothing() throws IOException {
        Path out = folder.resolve("chart.svg");
        assertThat(Cli.run("export", "--view", "compare", "--out", out, sample).err())
                .contains("needs --baseline");
        assertThat(Cli.run("export", "--view", "timeline", "--baseline", sample, "--out", out, sample)
                        .err())
                .contains("cannot show a baseline");
        assertThat(Cli.run("export", "--view", "cpu", "--baseline", sample, "--per", "no.Such", "--out", out, sample)
                        .err())
                .contains("no.Such");
        Path empty = Files.createFile(folder.resolve("empty.jfr"));
        assertThat(Cli.run("export", "--view", "cpu", "--baseline", empty, "--out", out, sample)
                        .status())
                .isEqualTo(2);
        assertThat(out).doesNotExist();
    }
}
