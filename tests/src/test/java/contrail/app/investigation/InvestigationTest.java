package contrail.app.investigation;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.fixtures.Cli;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.Workspace;
import contrail.model.data.Alignment;
import contrail.model.data.Bookmark;
import contrail.model.data.Notes;
import contrail.model.data.TimeBound;
import contrail.model.data.facts.MyCode;
import contrail.model.diagnosis.compare.Per;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.Stalls;
import contrail.views.focus.Focus;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvestigationTest {
    private static final long SECOND = 1_000_000_000L;
    private static final String DUMP = """
            2026-03-02 10:00:%02d
            Full thread dump OpenJDK 64-Bit Server VM (21.0.2+13 mixed mode):

            "writer" #20 prio=5 os_prio=0 tid=0x01 nid=0x20 runnable [0x01]
               java.lang.Thread.State: RUNNABLE
            \tat shop.Ledger.write(Ledger.java:10)
            \t- locked <0x00000000c0000010> (a shop.Ledger)

            "sync password=hunter2" #21 prio=5 os_prio=0 tid=0x02 nid=0x21 waiting for monitor entry [0x02]
               java.lang.Thread.State: BLOCKED (on object monitor)
            \tat shop.Ledger.read(Ledger.java:20)
            \t- waiting to lock <0x00000000c0000010> (a shop.Ledger)

            """;

    @TempDir
    Path folder;

    private Path dumps;
    private Path example;

    @BeforeEach
    void layOutTheExample() throws IOException {
        dumps = Files.createDirectory(folder.resolve("dumps")).resolve("jstack.txt");
        Files.writeString(dumps, DUMP.formatted(0) + DUMP.formatted(10) + DUMP.formatted(20));
        example = folder.resolve("ticket.contrail");
        try (InputStream in = getClass().getResourceAsStream("version-1.contrail")) {
            Files.copy(in, example);
        }
    }

    @Test
    void versionOneOpensToItsViewInAnyZoneAndIsSavedWithoutSecretsOrAbsolutePaths() throws IOException {
        Investigation investigation = InvestigationJson.read(example);
        Reopened reopened = reopen(example);
        SessionState state = reopened.state(investigation, reopened);
        Recording recording = state.scope().recording();
        long start = recording.span().startNanos();

        assertThat(reopened.warnings(investigation.selection())).isEmpty();
        assertThat(state.notes())
                .isEqualTo(new Notes(
                        "The ledger is locked while it is written.",
                        List.of(new Bookmark(start + 10 * SECOND, "Still blocked"))));
        assertThat(state.scope().range()).isEqualTo(new TimeRange(start + 8 * SECOND, start + 20 * SECOND));
        assertThat(state.scope().threadIds().mapToObj(recording::threadName)).containsExactly("sync password=hunter2");
        assertThat(state.zoom().startNanos()).isEqualTo(start + 5 * SECOND);
        assertThat(recording.threadName(((Focus.OneThread) state.focus()).thread()))
                .isEqualTo("writer");
        assertThat(state.baseline()).isEqualTo(Scope.of(recording).with(new TimeRange(start, start + 5 * SECOND)));
        assertThat(state.myCode()).isEqualTo(MyCode.parse("shop"));
        assertThat(investigation.zone()).isEqualTo(ZoneId.of("Asia/Tokyo"));
        assertThat(investigation.page()).isEqualTo("dumps");

        Path again = save(state, reopened.source(), null);
        assertThat(again)
                .content(UTF_8)
                .doesNotContain("hunter2", folder.getFileName().toString());
        assertThat(InvestigationJson.read(again).recording().files())
                .isEqualTo(investigation.recording().files());
    }

    @Test
    void anAlignedTraceALoadRangeAndAnotherRecordingAsBaselineComeBack() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path file : Sample.files()) {
            files.add(Files.copy(file, folder.resolve(file.getFileName())));
        }
        Workspace read = load(files);
        Workspace.Log log = read.logs().getFirst();
        Alignment moved = Alignment.given(log.alignment().date(), ZoneOffset.ofHours(2), 1_500_000);
        Workspace workspace = read.withLogs(List.of(new Workspace.Log(log.recording(), moved)));
        Workspace before = load(List.of(dumps));
        Scope scope = Scope.of(workspace.combined());
        TimeBound to = new TimeBound.AfterStart(900 * SECOND);
        SessionState state = new SessionState(
                Notes.NONE,
                scope,
                scope.recording().extent(),
                Focus.none(),
                Scope.of(before.combined()),
                Per.SECOND,
                null);

        Path file = save(state, Source.of(workspace, null, to), Source.of(before, null, null));

        Reopened reopened = reopen(file);
        assertThat(reopened.workspace().logs())
                .extracting(Workspace.Log::alignment)
                .containsExactly(moved);
        assertThat(reopened.workspace().combined().span())
                .isEqualTo(scope.recording().span());
        assertThat(reopened.source().to()).isEqualTo(to);
        assertThat(FileSearch.beside(file)
                        .findAll(
                                InvestigationJson.read(file).baselineRecording().orElseThrow()))
                .containsExactly(dumps.toRealPath());
    }

    @Test
    void eachKindOfFocusIsFoundInASecondReading() throws IOException {
        List<Path> file = Sample.files().subList(0, 1);
        Scope first = Scope.of(load(file).combined());
        Scope second = Scope.of(load(file).combined());
        RootCause cause = Blocking.of(first).rootCauses().getFirst();
        List<Focus> all = List.of(
                new Focus.Stall(Stalls.of(first).all().getFirst().id()),
                new Focus.Event(Stalls.of(first).all().getFirst().example()),
                new Focus.Cause(cause),
                new Focus.Lock(cause.monitors().getFirst()),
                new Focus.OneThread(1));
        for (Focus focus : all) {
            StoredFocus stored = StoredFocus.of(focus, first.recording());
            assertThat(StoredFocus.of(stored.in(second, 0), second.recording())).isEqualTo(stored);
        }
    }

    @Test
    void itIsKnownByContentWithAByteOrderMarkCrlfAndUnknownKeys() throws IOException {
        String text = "\uFEFF"
                + Files.readString(example)
                        .replaceFirst("\\{", "{\"later\": [1],")
                        .replace("\n", "\r\n");
        for (Charset charset : List.of(UTF_8, UTF_16LE)) {
            Path renamed = Files.writeString(folder.resolve("attachment.txt"), text, charset);
            assertThat(InvestigationFiles.isInvestigation(renamed)).isTrue();
            assertThat(InvestigationJson.read(renamed)).isEqualTo(InvestigationJson.read(example));
        }
        assertThat(InvestigationFiles.isInvestigation(Files.copy(dumps, folder.resolve("dump.contrail"))))
                .isFalse();
    }

    @Test
    void aFileIsFoundBesideItOrWhereTheUserSaysAndAChangeWarns() throws IOException {
        StoredRecording stored = InvestigationJson.read(example).recording();
        Path beside = Files.move(dumps, folder.resolve("jstack.txt"));
        assertThat(reopen(example).warnings()).isEmpty();

        Files.writeString(beside, Files.readString(beside).replace("java:10", "java:11"));
        assertThat(reopen(example).warnings()).singleElement().asString().startsWith("jstack.txt has changed");

        Path renamed = Files.move(beside, folder.resolve("other.txt"));
        FileSearch search = FileSearch.beside(example);
        assertThat(search.missing(stored)).isEqualTo(stored.files());
        assertThat(search.with(stored.files().getFirst(), renamed).findAll(stored))
                .containsExactly(renamed);
        Cli refused = Cli.run("summary", example);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("It needs dumps/jstack.txt, which is missing.", "The ledger is locked");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Investigation" : 1     | Investigation" : 2      | Open it with a newer Contrail
            Investigation" : 1     | Investigation" : "x"    | it has no version
            "shop"                 | "shop                   | cut short or is not JSON
            "recording"            | "other"                 | "recording" is missing
            "parts" : [            | "parts" : [null,        | "recording.parts" has a wrong value
            2026-03-02T09:00:10Z   | noon                    | "bookmarks.time" has a wrong value
            2026-03-02T09:00:10Z   | 9999-03-02T09:00:10Z    | "time" is out of range
            2026-03-02T09:00:08Z   | 2026-03-02T19:00:08Z    | "to" lies before "from"
            """)
    void damageAndANewerVersionAreRefused(String old, String wrong, String message) throws IOException {
        Files.writeString(example, Files.readString(example).replace(old, wrong));
        Cli result = Cli.run("threads", example);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("ticket.contrail", message).doesNotContain("Exception");
    }

    @Test
    void commandsFollowItsSelectionAndBaselineUnlessOptionsSayOtherwise() throws IOException {
        assertThat(Cli.json("threads", example).get("threads")).hasSize(1);
        assertThat(Cli.run("threads", example, "--thread", "writer").out()).contains("writer");
        assertThat(Cli.json("compare", example).has("changes")).isTrue();
        Path report = folder.resolve("report.html");
        assertThat(Cli.run("report", "--out", report, example).status()).isZero();
        assertThat(report)
                .content(UTF_8)
                .contains("10:00:05.000 UTC+09:00", "The ledger is locked while it is written.", "Still blocked")
                .doesNotContain("hunter2");
    }

    private static Workspace load(List<Path> files) {
        return Workspace.arrange(Importers.load(LoadRequest.of(files)).recordings())
                .getFirst();
    }

    private static Reopened reopen(Path file) throws IOException {
        return Reopened.read(
                InvestigationJson.read(file).recording(), FileSearch.beside(file), ZoneOffset.UTC, _ -> {});
    }

    private Path save(SessionState state, Source source, Source other) throws IOException {
        Path file = folder.resolve("saved.contrail");
        InvestigationJson.write(state.store(source, other, ZoneOffset.UTC, null, file), file, List.of());
        return file;
    }
}
