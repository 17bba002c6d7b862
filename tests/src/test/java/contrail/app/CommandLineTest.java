package contrail.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.app.files.AtomicFileWriter;
import contrail.fixtures.Cli;
import contrail.fixtures.Recorded;
import contrail.fixtures.Workloads;
import contrail.model.data.text.Secrets;
import contrail.views.draw.Palette;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exit statuses, and what is written to files. */
class CommandLineTest {
    @TempDir
    Path folder;

    @Test
    void badFilesAreNamedWithTheirCauseAndTheOthersStillOpen() throws IOException {
        List<Path> bad = List.of(
                Files.createFile(folder.resolve("empty.jfr")),
                folder.resolve("missing.jfr"),
                Files.writeString(folder.resolve("foreign.jfr"), "Dear support"));
        assertThat(bad).allMatch(file -> Cli.run("summary", file).status() == 2);
        JsonNode result = Cli.json("summary", bad.get(0), bad.get(1), bad.get(2), Recorded.file("convoy"));
        assertThat(result.get("recordings")).hasSize(1);
        assertThat(result.get("problems")
                        .valueStream()
                        .map(problem -> problem.get("source").asText() + " "
                                + problem.get("message").asText()))
                .containsExactlyInAnyOrder(
                        "empty.jfr The file is empty.",
                        "missing.jfr Cannot be read: no such file or folder.",
                        "foreign.jfr This is not a recording, a thread dump or a log of a kind that is read.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "summary",
                "summary --demo --json --csv",
                "locks --demo --from soon",
                "locks --demo --from 5s --to 1s",
                "export --demo --view pie --out a.png",
                "export --demo --view cpu --out a.gif",
                "cpu --demo --table none",
                "modules --demo --package a",
                "--nonsense"
            })
    void wrongUsageIsExplained(String line) {
        Cli result = Cli.run((Object[]) line.split(" "));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("--help").doesNotContain("\tat ");
    }

    @Test
    void withoutADisplayTheDemoPrintsItsSummary() {
        Cli result = Cli.run("--demo");
        assertThat(result.status()).isZero();
        assertThat(result.out()).contains("shop.jfr", "jdk.JavaMonitorEnter", "contrail export --demo");
    }

    @Test
    void rangesSplitTheTotalExactly() throws IOException {
        long before = Cli.json("locks", "--demo", "--to", "2.5s")
                .get("totalBlockedNanos")
                .asLong();
        long after = Cli.json("locks", "--demo", "--from", "2.5s")
                .get("totalBlockedNanos")
                .asLong();
        assertThat(List.of(before, after)).allMatch(nanos -> nanos > 0);
        assertThat(before + after)
                .isEqualTo(Cli.json("locks", "--demo").get("totalBlockedNanos").asLong());
    }

    @Test
    void locksSaysThatItCountsMonitorsAndStallsHasThePool() {
        assertThat(Cli.run("locks", "--demo").out()).contains("count monitors (synchronized) only", "contrail stalls");
        assertThat(Cli.run("stalls", "--demo").out())
                .containsSubsequence(
                        "for a connection", "held by Shop.monthlyReport", "Stalls", "the monitor of Ledger", "Holders");
    }

    @Test
    void theReportOpensWithTheVerdictAndBothStacks() throws IOException {
        Path report = folder.resolve("verdict.html");

        assertThat(Cli.run("report", "--demo", "--out", report).status()).isZero();

        assertThat(Files.readString(report))
                .containsSubsequence(
                        "for a connection",
                        "Where they waited",
                        "ConnectionPool.getConnection",
                        "What held them up",
                        "Shop.monthlyReport",
                        "<summary>Recording</summary>");
    }

    @ParameterizedTest
    @CsvSource({
        "timeline, blocked on Ledger",
        "cpu, indexer",
        "blocking, rate-refresher",
        "modules, java.base",
        "flame, rebuildIndex"
    })
    void everyViewExportsWithItsCaptionAndContent(String view, String text) throws Exception {
        assertThat(Cli.run("export", "--demo", "--view", view, "--out", folder.resolve("a.svg"))
                        .status())
                .isZero();
        assertThat(svgText(folder.resolve("a.svg"))).contains("shop.jfr · 20", text);
        assertThat(Cli.run(
                                "export",
                                "--demo",
                                "--view",
                                view,
                                "--theme",
                                "dark",
                                "--width",
                                640,
                                "--height",
                                400,
                                "--out",
                                folder.resolve("a.png"))
                        .status())
                .isZero();
        var image = ImageIO.read(folder.resolve("a.png").toFile());
        assertThat(List.of(image.getWidth(), image.getHeight(), image.getRGB(0, 0)))
                .containsExactly(640, 400, Palette.DARK.background());
        assertThat(Arrays.stream(image.getRGB(0, 80, 640, 320, null, 0, 640))
                        .filter(colour -> colour != Palette.DARK.background())
                        .count())
                .isGreaterThan(5000);
    }

    @Test
    void namesStayTextAndSecretsStayHidden() throws Exception {
        Path file = Recorded.file("healthy");
        Cli.run("export", "--view", "timeline", "--thread", "=*", "--out", folder.resolve("a.svg"), file);
        assertThat(svgText(folder.resolve("a.svg"))).contains("=cmd|<script>");
        Cli.run("report", "--out", folder.resolve("a.html"), file);
        assertThat(folder.resolve("a.html"))
                .content(UTF_8)
                .contains("&lt;script&gt;", "-Ddb.password=" + Secrets.MASK, "<svg", "This report covers")
                .doesNotContain("<script", "hunter2", "do-not-share", "href=", "src=");
        assertThat(Cli.run("summary", file).out()).contains("db.password").doesNotContain("hunter2");
        assertThat(CSVParser.parse(Cli.run("threads", "--csv", file).out(), CSVFormat.DEFAULT).stream()
                        .map(row -> row.get(0)))
                .contains("'" + Workloads.ODD_NAME.replaceAll("\\p{Cc}", " "));
    }

    @Test
    void aFailedWriteSaysWhyAndLeavesEverythingAsItWas() throws IOException {
        Path disguised = Files.copy(Recorded.file("convoy"), folder.resolve("recording.png"));
        assertThat(Cli.run("export", "--view", "cpu", "--out", disguised, disguised)
                        .err())
                .contains("one of the files being read");
        assertThat(Cli.run("export", "--demo", "--view", "cpu", "--out", folder.resolve("nowhere/a.png"))
                        .err())
                .contains("no such file or folder");
        Path earlier = Files.writeString(folder.resolve("chart.svg"), "<svg/>");
        assertThatThrownBy(() -> AtomicFileWriter.write(earlier, List.of(), out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }))
                .hasMessageContaining("disk full");
        assertThat(disguised).hasSameBinaryContentAs(Recorded.file("convoy"));
        assertThat(earlier).hasContent("<svg/>");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("recording.png", "chart.svg");
    }

    private static String svgText(Path file) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getDocumentElement()
                .getTextContent();
    }
}
