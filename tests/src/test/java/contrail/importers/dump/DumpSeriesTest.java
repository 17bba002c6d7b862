package contrail.importers.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Recorded;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.importers.LoadResult;
import contrail.model.Recording;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpSeriesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"file", "folder", "archive", "arguments"})
    void dumpsOfOneRunAreOneRecordingWithLoad(String packing) throws IOException {
        List<String> dumps = List.of(dump(10, 100, 10), dump(20, 100, 20), dump(30, 100, 30));
        Recording recording = Recorded.load(pack(dumps, packing));
        assertThat(recording.facts().dumps()).hasSize(3);
        assertThat(Dumps.start(recording)).isEqualTo("2026-03-02T14:03:10Z");
        assertThat(recording.threads()).hasSize(2);
        assertThat(Dumps.cores(recording, "spinner")).containsExactly(0.75, 0.75);
        ThreadDump.Entry first = recording.facts().dumps().getFirst().entries().getFirst();
        assertThat(Dumps.entry(recording, "spinner").stack()).isSameAs(first.stack());
        assertThat(Dumps.entry(recording, "spinner").extras().lines())
                .isSameAs(first.extras().lines());
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "folder", "archive", "arguments"})
    void aRestartMakesTwoRecordings(String packing) throws IOException {
        List<String> dumps = List.of(dump(10, 100, 10), dump(20, 100, 20), dump(50, 900, 25));
        LoadResult result = Importers.load(LoadRequest.of(List.of(pack(dumps, packing))));
        assertThat(result.recordings())
                .extracting(recording -> recording.facts().dumps().size())
                .containsExactlyInAnyOrder(2, 1);
        assertThat(result.recordings()).extracting(Recording::name).doesNotHaveDuplicates();
    }

    @Test
    void aRestartedContainerHasTheSameIdsButYoungerThreads() throws IOException {
        assertThat(Dumps.load(dump(10, 100, 500) + dump(40, 100, 5)).recordings())
                .hasSize(2);
    }

    @Test
    void dumpsOfTwoProcessesInTurnAreSortedApart() throws IOException {
        LoadResult result = Dumps.load(dump(10, 100, 10) + dump(11, 900, 10) + dump(20, 100, 20) + dump(21, 900, 20));
        assertThat(result.recordings())
                .extracting(recording -> recording.facts().dumps().size())
                .containsExactly(2, 2);
    }

    @Test
    void withoutTimesTheAgesOfTheThreadsGiveTheSteps() throws IOException {
        Recording recording = Dumps.read((dump(10, 100, 10) + dump(20, 100, 22)).replaceAll("2026.*\n", ""));
        assertThat(recording.span().lengthNanos()).isEqualTo(12_000_000_000L);
        assertThat(recording.origin().notes()).singleElement().asString().contains("modification time");
    }

    @Test
    void aThreadThatBeganBetweenTwoDumpsHasALoad() throws IOException {
        String young = "\"young\" #21 prio=5 cpu=1000.00ms elapsed=4.00s tid=0x20 nid=101 runnable\n";
        assertThat(Dumps.cores(Dumps.read(dump(10, 100, 10) + dump(20, 100, 20) + young), "young"))
                .containsExactly(0.25);
    }

    @Test
    void oneDumpGivesNoLoad() throws IOException {
        assertThat(Dumps.read(dump(10, 100, 10))
                        .facts()
                        .coverage(Topic.THREAD_LOAD)
                        .recorded())
                .isFalse();
    }

    @Test
    void aFileAndItsCopyAreOneDump() throws IOException {
        Recording recording = Recorded.load(pack(List.of(dump(10, 100, 10), dump(10, 100, 10)), "folder"));
        assertThat(recording.facts().dumps()).hasSize(1);
    }

    private static String dump(int second, int osId, int ageSeconds) {
        return """
                2026-03-02 14:03:%d
                Full thread dump OpenJDK 64-Bit Server VM (17.0.9+9 mixed mode):

                "spinner" #20 prio=5 cpu=%d.00ms elapsed=%d.00s tid=0x10 nid=%d runnable  [0x7f00]
                   java.lang.Thread.State: RUNNABLE
                \tat shop.Sum.spin(Sum.java:4)

                """.formatted(second, ageSeconds * 750, ageSeconds, osId);
    }

    /** The names of separate files sort against the order of time. */
    private Path[] pack(List<String> dumps, String packing) throws IOException {
        Path loose = Files.createDirectory(folder.resolve("loose"));
        Path archive = folder.resolve("dumps.zip");
        List<Path> files = new ArrayList<>();
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (String dump : dumps.reversed()) {
                String name = "dump-" + files.size();
                files.add(Files.writeString(loose.resolve(name), dump));
                zip.putNextEntry(new ZipEntry(name));
                zip.write(dump.getBytes(UTF_8));
            }
        }
        return switch (packing) {
            case "file" -> new Path[] {Files.writeString(folder.resolve("all.log"), String.join("", dumps))};
            case "folder" -> new Path[] {loose};
            case "archive" -> new Path[] {archive};
            default -> files.toArray(Path[]::new);
        };
    }
}
