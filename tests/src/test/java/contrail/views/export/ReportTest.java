package contrail.views.export;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.fixtures.Cli;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.TraceLayout;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.Bookmark;
import contrail.model.data.Notes;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Topic;
import contrail.model.threads.wording.StallSummary;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final DisplayOptions DISPLAY = DisplayOptions.of(Palette.LIGHT, ZoneOffset.UTC);

    @TempDir
    Path folder;

    private static Recording load(Path file) {
        return Importers.load(new LoadRequest(List.of(file), null, null, _ -> {}))
                .recordings()
                .getFirst();
    }

    @Test
    void theCommentHasTheDiagnosisAndTheNotesButNoImages() throws IOException {
        Recording recording = load(Sample.files().getFirst());
        long start = recording.span().startNanos();
        Notes notes = new Notes(
                "Move the report.\npassword=hunter2",
                List.of(new Bookmark(start, "Deployed"), new Bookmark(start + 1, "")));
        ReportSubject subject = new ReportSubject(Scope.of(recording), null, notes, new MyCode(List.of("java.util")));

        assertThat(Report.comment(subject, DISPLAY))
                .containsSubsequence(
                        "for a connection",
                        "> Move the report.",
                        "Waited for",
                        "Where they waited",
                        "What held them up",
                        "| Deployed |")
                .doesNotContain("![", "<details", "hunter2")
                .hasSizeLessThan(5000);
        assertThat(Report.html(List.of(subject), DISPLAY))
                .containsSubsequence(
                        "for a connection",
                        "Move the report.",
                        "Thread timeline",
                        "Who waited for what",
                        "Where they waited",
                        "Deployed",
                        "<details>")
                .doesNotContain("hunter2", "<b>Shop.monthlyReport");
    }

    @Test
    void markdownLinksToItsImagesWhateverItsName() throws IOException {
        Path report = folder.resolve("case (1) #2.md");
        assertThat(Cli.run("report", "--demo", "--out", report).status()).isZero();

        List<String> links = Pattern.compile("!\\[.*]\\(([^()]*)\\)")
                .matcher(Files.readString(report))
                .results()
                .map(link -> link.group(1))
                .toList();
        assertThat(links)
                .isNotEmpty()
                .allSatisfy(link ->
                        assertThat(folder.resolve(URI.create(link).getPath())).isNotEmptyFile());
    }

    @Test
    void anInputAmongTheImagesIsNotWrittenOver() throws IOException {
        Path input = Files.createDirectory(folder.resolve("case-images")).resolve("figure-1.png");
        Files.writeString(
                input,
                "Full thread dump OpenJDK 64-Bit Server VM (21 mixed mode):\n\n\"main\" #1 prio=5 tid=0x1 nid=0x2 runnable\n   java.lang.Thread.State: RUNNABLE\n\tat a.B.c(B.java:1)\n");

        assertThat(Cli.run("report", "--out", folder.resolve("case.md"), input).err())
                .contains("one of the files being read");
        assertThat(input).content().startsWith("Full thread dump");
        assertThat(folder.resolve("case.md")).doesNotExist();
    }

    @Test
    void adviceIsForTheVmOfTheRecording() throws IOException {
        String hotSpotDump =
                "Full thread dump OpenJDK 64-Bit Server VM (21 mixed mode):\n\n\"main\" #1 prio=5 tid=0x1 nid=0x2 runnable\n   java.lang.Thread.State: RUNNABLE\n\tat a.B.c(B.java:1)\n";
        String javacore = """
                0SECTION       TITLE subcomponent dump routine
                1TIDATETIME    Date: 2024/01/02 at 03:04:05:006
                1CIJAVAVERSION JRE 17 Linux amd64-64
                0SECTION       THREADS subcomponent dump routine
                1XMTHDINFO     Thread Details
                3XMTHREADINFO      "main" J9VMThread:0x1, omrthread_t:0x2, java/lang/Thread:0x3, state:R, prio=5
                4XESTACKTRACE                at a/B.c(B.java:1)
                """;
        Path trace = TraceLayout.PRINT.write(folder.resolve("trace.txt"), "1 1 j9vm.1 - other");
        Path openJ9 = OpenJ9Chunk.write(folder.resolve("j9.jfr"), Stream.of(new OpenJ9Chunk(0).describeJvm(1)));

        for (Path file : List.of(Sample.files().getFirst(), Files.writeString(folder.resolve("a.txt"), hotSpotDump))) {
            assertThat(advice(file))
                    .contains("-XX:StartFlightRecording")
                    .doesNotContain("OpenJ9", "-Xtrace", "javacore");
        }
        for (Path file : List.of(Files.writeString(folder.resolve("b.txt"), javacore), trace, openJ9)) {
            assertThat(advice(file)).contains("-Xtrace").doesNotContain("-XX:", "jstack", "dump_to_file");
        }
    }

    private static String advice(Path file) {
        Scope scope = Scope.of(load(file));
        Stream<String> topics = Arrays.stream(Topic.values())
                .map(topic -> scope.facts().coverage(topic).advice());
        return topics.collect(Collectors.joining("\n")) + StallSummary.dumpCommand(scope);
    }
}
