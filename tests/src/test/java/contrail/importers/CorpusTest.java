package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.Samples;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Public files from many producers. Runs with {@code -Dcontrail.corpus=FOLDER}, which holds {@code recordings}, {@code dumps} and {@code traces}. */
class CorpusTest {
    @TempDir
    Path scratch;

    private static Path folder(String name) {
        assumeTrue(System.getProperty("contrail.corpus") != null, "contrail.corpus is not set");
        return Path.of(System.getProperty("contrail.corpus"), name);
    }

    private static Stream<DynamicTest> eachRow(
            Path folder, org.junit.jupiter.api.function.ThrowingConsumer<String[]> check) throws IOException {
        return Files.readAllLines(folder.resolve("expected.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t"))
                .map(row -> DynamicTest.dynamicTest(row[0], () -> check.accept(row)));
    }

    @TestFactory
    Stream<DynamicTest> recordingsGiveTheExpectedCounts() throws IOException {
        Path folder = folder("recordings");
        return eachRow(folder, row -> {
            Path file = folder.resolve(row[0]);
            JsonNode summary = Cli.json("summary", file);
            JsonNode recordings = summary.get("recordings");
            JsonNode locks = Cli.json("locks", file);
            ToLongFunction<String> count = type -> recordings
                    .valueStream()
                    .mapToLong(
                            recording -> recording.get("eventCounts").path(type).asLong())
                    .sum();
            List<Long> found = List.of(
                    Cli.sum(recordings, "events"),
                    count.applyAsLong("jdk.JavaMonitorEnter"),
                    locks.get("totalBlockedNanos").asLong(),
                    count.applyAsLong("jdk.CPULoad"),
                    Cli.json("modules", file)
                            .get("exports")
                            .valueStream()
                            .filter(export -> export.get("module").asText().equals("java.base"))
                            .map(export -> export.get("package"))
                            .distinct()
                            .count());
            assertThat(IntStream.range(0, 5)
                            .mapToObj(i ->
                                    row[i + 1].equals("-") ? "-" : found.get(i).toString()))
                    .containsExactly(Arrays.copyOfRange(row, 1, 6));
            assertThat(List.of(
                            Cli.sum(locks.get("edges"), "blockedNanos"),
                            Cli.sum(locks.get("rootCauses"), "blockedNanos")))
                    .containsOnly(found.get(2));
            assertThat(summary.get("problems")).isEmpty();
            assertThat(Cli.run("report", "--out", scratch.resolve("report.html"), file)
                            .err())
                    .isEmpty();
            if (!row[1].equals("-") && !row[0].startsWith("openj9") && Files.readAllBytes(file)[0] == 'F') {
                JfrTest.assertAgreesWithTheJdk(file, scratch);
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> tracesGiveTheExpectedCounts() throws IOException {
        Path folder = folder("traces");
        return eachRow(folder, row -> {
            Path file = folder.resolve(row[0]);
            if (row[0].startsWith("javacore")) {
                assertThat(Cli.run("summary", file).err()).contains("part of a javacore");
                return;
            }
            JsonNode recording = Cli.json("summary", file).at("/recordings/0");
            assertThat(List.of(
                            recording.get("events").asText(),
                            recording.get("threads").asText()))
                    .containsExactly(row[1], row[2]);
            assertThat(Cli.run("report", "--out", scratch.resolve("report.html"), file)
                            .err())
                    .isEmpty();
            if (row[0].endsWith("-io.txt")) {
                assertThat(Cli.json("io", file).get("handles"))
                        .hasSize(Integer.parseInt(row[1]) / 2)
                        .noneMatch(handle -> handle.get("closeTime").isNull());
            }
        });
    }

    @Test
    void wallSamplesAreWeightedAndNeverCountAsCpu() {
        Recording batched = Recorded.load(folder("recordings").resolve("asprof4.0-wall-batched-jdk21.jfr.gz"));
        Recording unbatched = Recorded.load(folder("recordings").resolve("asprof3.0-wall-unbatched-jdk8.jfr"));
        assertThat(CallTree.of(Scope.of(batched), Measure.WALL).root().total()).isEqualTo(26_246);
        assertThat(unbatched.facts().samples()).extracting(Samples::kind).containsExactly(Samples.Kind.WALL);
    }

    /** A question mark in a row stands for an answer that is not established. */
    @TestFactory
    Stream<DynamicTest> dumpsGiveTheExpectedWaiters() throws IOException {
        Path folder = folder("dumps");
        return eachRow(folder, row -> {
            Path file = folder.resolve(row[0]);
            JsonNode locks = Cli.json("locks", file);
            if (!row[1].equals("?")) {
                assertThat(locks.get("deadlocks")).hasSize(row[1].equals("-") ? 0 : 1);
            }
            if (!row[2].equals("?")) {
                assertThat(locks.get("waitingInDump")).hasSize(Integer.parseInt(row[2]));
            }
            if (!row[3].equals("-")) {
                assertThat(locks.get("waitingInDump").findValuesAsText("holder"))
                        .anyMatch(holder -> holder.contains(row[3]));
            }
            if (!row[4].equals("?")) {
                assertThat(Cli.run("findings", "--fail-on", "warning", file).status())
                        .isEqualTo(row[4].equals("yes") ? 1 : 0);
            }
            assertThat(Cli.run("report", "--out", scratch.resolve("report.html"), file)
                            .err())
                    .isEmpty();
        });
    }
}
