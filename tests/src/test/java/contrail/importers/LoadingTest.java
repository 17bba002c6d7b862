package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import contrail.fixtures.ErrorLog;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.importers.files.Input;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.importers.jfr.JfrFormat;
import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.data.OriginLabels;
import contrail.model.data.Problem;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a load does around its formats: names, refusals, faults and source lines. */
class LoadingTest {
    private static final String CALL = "10 1 mt.3 > a/B.c()V bytecode static method";

    @TempDir
    Path folder;

    private Path recording(String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return OpenJ9Chunk.write(file, Stream.of(new OpenJ9Chunk(0).describeJvm(1)));
    }

    private static LoadResult load(Path... files) {
        return Importers.load(LoadRequest.of(List.of(files)));
    }

    @Test
    void onlyNamesThatCollideGetTheirFolders() throws IOException {
        Path damaged = recording("after/app.jfr");
        Files.writeString(damaged, "rubbish", StandardOpenOption.APPEND);
        LoadResult result = load(recording("before/app.jfr"), damaged, recording("after/other.jfr"));
        assertThat(result.recordings())
                .extracting(Recording::name)
                .containsExactly("before/app.jfr", "after/app.jfr", "other.jfr");
        assertThat(result.recordings().get(1).problems())
                .extracting(Problem::source)
                .containsExactly("after/app.jfr");
    }

    @Test
    void recordingsOpenedOneAfterTheOtherAreToldApart() throws IOException {
        List<Origin> origins = new ArrayList<>();
        for (String host : List.of("east", "west")) {
            LoadResult pair = load(recording(host + "/before/app.jfr"), recording(host + "/after/app.jfr"));
            pair.recordings().forEach(recording -> origins.add(recording.origin()));
        }
        assertThat(OriginLabels.of(origins))
                .containsExactly(
                        "east/before/app.jfr", "east/after/app.jfr", "west/before/app.jfr", "west/after/app.jfr");
        Origin alone = load(recording("app.jfr")).recordings().getFirst().origin();
        assertThat(OriginLabels.of(List.of(alone, alone))).containsExactly("app.jfr", "app.jfr");
    }

    @Test
    void aFieldThatCannotBeReadLeavesNoRowAndIsDamage() throws IOException {
        OpenJ9Chunk chunk = new OpenJ9Chunk(0).describeJvm(1);
        long noParcel = 99;
        long unreadableParcel = chunk.constant("shop.Parcel", 7, 1);
        chunk.event("shop.Order", 1, 100, noParcel).event("shop.Order", 2, 200, unreadableParcel);
        try (ErrorLog log = new ErrorLog()) {
            Recording recording = Recorded.load(OpenJ9Chunk.write(folder.resolve("orders.jfr"), Stream.of(chunk)));
            EventTable orders = recording.tables().getLast();
            assertThat(orders.size()).isEqualTo(1);
            assertThat(orders.column("number", Field.Type.INTEGER).get(0)).isEqualTo(100);
            assertThat(recording.problems())
                    .singleElement()
                    .returns(Problem.Cause.INPUT, Problem::cause)
                    .extracting(Problem::message)
                    .asString()
                    .contains("1 unreadable event");
            assertThat(log.errors()).isEmpty();
        }
    }

    @Test
    void aFaultOfOursIsLoggedAndCostsOnlyItsFile() throws IOException {
        Function<Load, Format> faulty = _ -> new Format() {
            @Override
            public String kind() {
                return "faulty";
            }

            @Override
            public boolean take(Input input) {
                return input.name().equals("bad.jfr") && List.of(true).get(1);
            }
        };
        LoadRequest request = LoadRequest.of(List.of(recording("bad.jfr"), recording("good.jfr")));
        try (ErrorLog log = new ErrorLog()) {
            LoadResult result = Importers.load(request, List.of(faulty, JfrFormat::new));
            assertThat(result.recordings()).extracting(Recording::name).containsExactly("good.jfr");
            assertThat(result.problems())
                    .extracting(Problem::source, Problem::cause)
                    .containsExactly(tuple("bad.jfr", Problem.Cause.CONTRAIL));
            assertThat(result.problems().getFirst().message()).contains("fault in Contrail");
            assertThat(log.errors()).singleElement().isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void filesThatAreSurveyedAheadGiveWhatTheyGiveInTurn() throws IOException {
        String logged = "2026-03-02 10:00:01 WARN [main] slow\n".repeat(3);
        String dump = """
2026-03-02 10:00:%02d
Full thread dump OpenJDK 64-Bit Server VM (25 mixed mode):

"worker" #7 prio=5 os_prio=0 tid=0x07 nid=7 runnable  [0x07]
   java.lang.Thread.State: RUNNABLE
\tat shop.Till.ring(Till.java:3)

""";
        for (int i = 0; i < 12; i++) {
            Files.writeString(folder.resolve("console-" + i + ".txt"), logged + dump.formatted(i));
        }

        Files.writeString(folder.resolve("app.log"), logged);
        Files.writeString(
                folder.resolve("gc.log"),
                "[1.000s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->4M(256M) 2.500ms\n");
        TraceLayout.PRINT.write(folder.resolve("trace.txt"), CALL);
        recording("app.jfr");
        List<String> inTurn = contents(load(folder));

        Files.writeString(folder.resolve("filler.txt"), "nothing of note\n".repeat(200_000));
        LoadResult ahead = load(folder);

        assertThat(contents(ahead)).isEqualTo(inTurn);
        assertThat(ahead.recordings())
                .extracting(recording -> recording.origin().kind())
                .contains(Origin.Kind.FLIGHT_RECORDING, Origin.Kind.THREAD_DUMP, Origin.Kind.LOG, Origin.Kind.GC_LOG);
        assertThat(ahead.problems()).isEmpty();
    }

    private static List<String> contents(LoadResult result) {
        return result.recordings().stream()
                .flatMap(recording -> recording.tables().stream()
                        .map(table -> recording.name() + " " + table.type().name() + " " + table.size()))
                .toList();
    }

    @Test
    void sourceLinesUnpackAnArchiveOnce() throws IOException {
        Path plain = TraceLayout.PRINT.write(folder.resolve("plain"), CALL + "\n" + CALL.replace("B.c", "B.d"));
        Path packed = folder.resolve("trace.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(plain, out);
        }
        Recording recording = Recorded.load(packed);
        assertThat(SourceLines.around(recording, "trace.gz", 1, 0).lines())
                .singleElement()
                .asString()
                .contains("B.c");
        Files.delete(packed);
        assertThat(SourceLines.around(recording, "trace.gz", 2, 1))
                .isEqualTo(new SourceLines(1, Files.readAllLines(plain)));
        assertThatThrownBy(() -> SourceLines.around(recording, "other", 1, 0)).isInstanceOf(NoSuchFileException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "'', empty",
        "464c5200, header is cut short",
        "4a415641, heap dump",
        "377abcaf, Unpack it first",
        "0102, not a recording"
    })
    void aRefusalSaysWhatTheFileIs(String hex, String words) throws IOException {
        LoadResult result =
                load(Files.write(folder.resolve("file"), HexFormat.of().parseHex(hex)));
        assertThat(result.problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains(words);
    }

    @Test
    void pathsWithNothingToReadSaySo() throws IOException {
        Path empty = Files.createDirectory(folder.resolve("empty"));
        Path notes = Files.createDirectory(folder.resolve("notes"));
        Files.writeString(notes.resolve("readme"), "It froze.");
        assertThat(load(folder.resolve("missing"), empty, notes).problems())
                .containsExactly(
                        new Problem("missing", "Cannot be read: no such file or folder."),
                        new Problem("empty", "There is no file in it."),
                        new Problem("notes", "It holds no recording, thread dump or log of a kind that is read."));
    }

    @Test
    void progressRunsOverAllFiles() throws IOException {
        List<Double> shares = Collections.synchronizedList(new ArrayList<>());
        Importers.load(new LoadRequest(List.of(recording("a.jfr"), recording("b.jfr")), null, null, shares::add));
        assertThat(shares).hasSize(2).isSorted();
        assertThat(shares.getFirst()).isBetween(0.4, 0.5);
        assertThat(shares.getLast()).isBetween(0.9, 1.0);
    }

    @Test
    void aTraceReportsWhatItsFormatterLost() throws IOException {
        Path file = TraceLayout.FORMATTER.write(
                folder.resolve("trace"), CALL + "\n11 1 j9vm.9 - trace point not present in dat file");
        Files.writeString(
                file,
                "3 trace buffers of data were discarded\n81234 *0x100 mt.0    Entry   >a.b()V\n",
                StandardOpenOption.APPEND);
        assertThat(Recorded.load(file).problems())
                .extracting(Problem::message)
                .satisfiesExactly(
                        message -> assertThat(message).contains("lost data at line 3"),
                        message -> assertThat(message).contains("valid time of day: 1 tracepoint line"),
                        message -> assertThat(message).contains("no template for 1 line"));
    }
}
