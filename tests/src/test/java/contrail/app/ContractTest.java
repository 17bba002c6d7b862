package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.app.files.Sample;
import contrail.fixtures.Cli;
import contrail.fixtures.JstackSeries;
import contrail.fixtures.Leaking;
import contrail.fixtures.Recorded;
import contrail.fixtures.Throwing;
import contrail.fixtures.TraceLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** The JSON keys and CSV columns that have been released. A later release may add to them, and nothing else. */
class ContractTest {
    @TempDir
    static Path folder;

    @ParameterizedTest(name = "{0} {2}")
    @CsvFileSource(resources = "/contrail/app/contract.tsv", delimiter = '\t', numLinesToSkip = 1)
    void aTableKeepsItsColumnsInOrder(String command, String input, String table, String columns) throws IOException {
        List<String> released = List.of(columns.split(" "));
        List<Object> arguments = new ArrayList<>(List.of(command.split(" ")));
        arguments.addAll(List.of("--table", table));
        arguments.addAll(input(input));
        JsonNode row = Cli.json(arguments.toArray()).get(table).get(0);
        assertThat(released)
                .allMatch(column -> !row.at("/" + column.replace('.', '/')).isMissingNode());
        arguments.add("--csv");
        String header = Cli.run(arguments.toArray()).out().lines().findFirst().orElseThrow();
        assertThat(header.split(",")).startsWith(released.toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "summary, recordings, recordings problems",
        "threads, threads, threads problems",
        "cpu, samples, samples threads invalidReadings notes problems",
        "locks, rootCauses, headline notes recorded totalBlockedNanos rootCauses monitors deadlocks waitingInDump parks edges callSites",
        "stalls, stalls, headline notes stalledNanos idleNanos stalls holders problems",
        "modules, exports, exports modules reads flags notes",
        "io, transfers, handles failedOpens transfers unmatchedCloses notes",
        "calls, methods, methods jvmti notes",
        "dumps, dumps, headline notes dumps groups stuck tree problems",
        "memory, collections, headline notes maxHeapBytes pauses pauseNanos collections causes phases sizes problems",
        "exceptions, exceptions, headline notes thrown exceptions classes sampledSites counts problems",
        "jvm, jvm, jvm flags agents throttling threadStarts classLoaders operations safepoints compilations deoptimisations codeCache properties environment settings threadCounts classCounts notes problems",
        "stacks, methods, measure unit total notes methods problems",
        "findings, findings, findings problems"
    })
    void aCommandKeepsItsKeysAndItsMainTable(String command, String mainTable, String keys) throws IOException {
        assertThat(Cli.json(command, "--demo").fieldNames()).toIterable().contains(keys.split(" "));
        String header =
                Cli.run(command, "--demo", "--csv").out().lines().findFirst().orElseThrow();
        assertThat(Cli.run(command, "--demo", "--csv", "--table", mainTable).out())
                .startsWith(header);
    }

    @Test
    void theCausesOfAStallKeepTheirKeys() throws IOException {
        JsonNode cause = Cli.json("stalls", "--demo").at("/stalls/0/causes/0");

        assertThat(cause.fieldNames())
                .toIterable()
                .contains("thread", "doing", "site", "nanos", "inferred", "share", "evidence", "stack");
    }

    @Test
    void everyRecordingGetsItsAnswerAboutAccess() throws IOException {
        Path trace = TraceLayout.PRINT.write(folder.resolve("plain"), "1 1 j9vm.1 - anything");
        JsonNode result = Cli.json(
                "modules",
                "--from-module",
                "ALL-UNNAMED",
                "--package",
                "sun.nio.ch",
                "--demo",
                Recorded.file("convoy"),
                trace);
        assertThat(result.get("access").fieldNames()).toIterable().contains("allowed", "module", "reasons", "flags");
        assertThat(result.get("answers")
                        .valueStream()
                        .map(answer -> answer.get("recording").asText() + " " + answer.get("allowed")))
                .containsExactly("shop.jfr true", "convoy.jfr true", "plain null");
    }

    @Test
    void theCountsOfEventsCanBeAskedForAlone() throws IOException {
        JsonNode recording = Cli.json("summary", "--demo").at("/recordings/0");
        JsonNode counts =
                Cli.json("summary", "--demo", "--table", "eventCounts").get("eventCounts");
        assertThat(Cli.sum(counts, "events"))
                .isPositive()
                .isEqualTo(recording.get("events").asLong());
        assertThat(Cli.row(counts, "type", "shop.Order").get("events"))
                .isEqualTo(recording.at("/eventCounts/shop.Order"));
    }

    private static List<Object> input(String name) throws IOException {
        return switch (name) {
            case "sample" -> List.of("--demo");
            case "leak" -> List.of(Leaking.file("leak", "G1", "paths"));
            case "pair" -> List.of(Recorded.file("convoy"), Recorded.file("deadlock"));
            case "trace" -> List.of(Sample.files().getLast());
            case "jstack" -> List.of(JstackSeries.freeze().write(folder));
            case "jvmti" ->
                List.of(TraceLayout.PRINT.write(folder.resolve("jvmti"), "2 1 j9jvmti.122 < PopFrame returning 13"));
            case "storm", "storm-counted" -> List.of(Recorded.file(Throwing.class, name));
            default -> List.of(Recorded.file(name));
        };
    }
}
