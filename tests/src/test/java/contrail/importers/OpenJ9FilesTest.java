package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Golden;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of a real OpenJ9 0.60, whose programs planted what is expected here. */
class OpenJ9FilesTest {
    private static JsonNode json(String command, String file, Object... options) throws IOException {
        return Cli.json(Stream.concat(Stream.of(command, Golden.openJ9(file)), Arrays.stream(options))
                .toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop-pool.jfr    | a connection, in HikariPool.getConnection | by Shop.monthlyReport, reading from the H2 database
            shop-logback.jfr | a lock of OutputStreamAppender            | by SlowSink.write, sleeping
            shop-rwlock.jfr  | a lock of Shop, in Shop.readCatalog       | by catalog-reloader, sleeping in Shop.reloadCatalog
            shop-sync.jfr    | the monitor of Inventory                  | by Shop.query, reading from the H2 database (inferred)
            shop-virtual.jfr | Virtual threads do the work               | not recorded
            virtual.jfr      | Virtual threads do the work               | not recorded
            deadlock.jfr     | left and right wait for each other        | bystander is stuck behind
            sleeps.trace     | 3 reader threads waited 2.22 s            | importer, sleeping
            mixed.trace      | for a monitor, in Known.book              | by auditor, in Known.sleep under Known.audit
            """)
    void theFirstFindingNamesPlaceAndCulprit(String file, String place, String culprit) throws IOException {
        assertThat(json("findings", file).at("/findings/0/title").asText()).contains(place, culprit);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop-healthy.jfr", "shop-virtual.jfr", "waiting.jfr"})
    void nothingWarnsWithoutAnIncident(String file) {
        assertThat(Cli.run("findings", "--fail-on", "warning", Golden.openJ9(file))
                        .status())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"waiting.jfr", "waiting-saturated.jfr"})
    void plantedWaitsHaveTheirKindAndLength(String file) throws IOException {
        JsonNode rows = Cli.json("sql", """
                SELECT thread, kind, median(duration_nanos) / 1e6 AS millis, sum(duration_nanos) / 1e9 AS seconds FROM waits
                WHERE inferred AND regexp_matches(thread, '^(socket|child|native|computing)-') GROUP BY ALL HAVING seconds > 0.5
                """, Golden.openJ9(file)).get("rows");
        assertThat(rows.valueStream()
                        .map(row -> row.get("thread").asText() + " "
                                + row.get("kind").asText()))
                .containsExactlyInAnyOrder("socket-400 socket_read", "child-300 process", "native-700 native");
        for (JsonNode row : rows) {
            double planted = Double.parseDouble(row.get("thread").asText().replaceAll("\\D", ""));
            assertThat(row.get("millis").asDouble()).isCloseTo(planted, withinPercentage(6));
            assertThat(row.get("seconds").asDouble()).isGreaterThan(12);
        }
    }

    @Test
    void collectionsAndTheirCrowdsAreNoWaits() throws IOException {
        assertThat(Cli.sum(json("io", "shop-leak.jfr").get("transfers"), "totalNanos"))
                .isLessThan(1_500_000_000L);
    }

    @Test
    void inferredReadsAreOnTheIoPageByTheirCodeAndHaveNoSize() throws IOException {
        JsonNode reads = json("io", "shop-sync.jfr").at("/transfers/0");
        assertThat(reads.get("site").asText()).isEqualTo("shop.Shop.query");
        assertThat(reads.get("inferred").asBoolean()).isTrue();
        assertThat(reads.get("bytesRead").isNull()).isTrue();
        assertThat(reads.get("totalNanos").asDouble()).isCloseTo(11.2e9, withinPercentage(5));
    }

    @Test
    void aSampleThatEndsAWaitIsNoCpuTime() throws IOException {
        JsonNode stacks = json("stacks", "shop-pool.jfr");
        assertThat(stacks.get("total").asInt()).isBetween(100, 250);
        assertThat(stacks.get("methods").toString())
                .doesNotContain("doSelect", "LockSupport.park", "NioSocketImpl.implRead");
    }

    @Test
    void cpuTimeComesWithinATenthOfTheThreadsOwnClocks() throws IOException {
        JsonNode threads = json("cpu", "cpu.jfr").get("threads");
        JsonNode indexer = Cli.row(threads, "name", "indexer");
        assertThat(indexer.get("cpuNanos").asDouble()).isCloseTo(25.15e9, withinPercentage(10));
        assertThat(indexer.get("inferredCpuNanos").asDouble()).isCloseTo(15e9, withinPercentage(10));
        assertThat(Cli.row(threads, "name", "ticker").get("cpuNanos").asDouble())
                .isCloseTo(6.14e9, withinPercentage(10));
        assertThat(threads.findValuesAsText("name")).doesNotContain("listener");
    }

    @Test
    void threadsThatTakeTurnsShareTheProcessors() throws IOException {
        double seconds =
                Recorded.load(Golden.openJ9("waiting-saturated.jfr")).span().lengthNanos() / 1e9;
        JsonNode threads = json("cpu", "waiting-saturated.jfr").get("threads");
        assertThat(Cli.sum(threads, "cpuNanos") / 1e9 / seconds).isBetween(1.5, 2.1);
    }

    @Test
    void mountsAreInTheCarriersLanes() throws IOException {
        JsonNode threads = json("threads", "mounts.trace").get("threads");
        assertThat(Cli.sum(threads, "mounts")).isEqualTo(59);
        assertThat(threads)
                .hasSize(2)
                .allSatisfy(
                        thread -> assertThat(thread.at("/stateNanos/running").asLong())
                                .isPositive()
                                .isEqualTo(thread.get("mountedNanos").asLong()));
    }

    @Test
    void everyExportThatIsShownIsTrue() throws IOException {
        List<String> truth = Files.readAllLines(Path.of("src/test/resources/contrail/openj9/describe-module.txt"));
        List<JsonNode> exports = json("modules", "collect.jfr")
                .get("exports")
                .valueStream()
                .filter(export -> export.get("module").asText().equals("java.base")
                        && !export.get("target").asText().startsWith("unnamed"))
                .toList();
        assertThat(exports).hasSizeGreaterThan(15).allSatisfy(export -> {
            String name = export.get("package").asText();
            assertThat(name).endsWith(".*");
            assertThat(truth)
                    .as(export.toString())
                    .anyMatch(line -> line.startsWith("qualified exports " + name.replace("*", ""))
                            && List.of(line.split(" "))
                                    .contains(export.get("target").asText()));
        });
    }

    @Test
    void onlyTheModuleTraceAnswersAboutAccess() throws IOException {
        for (String name : List.of("sun.nio.ch", "sun.nio.cs", "sun.nio.*")) {
            JsonNode alone = json("modules", "collect.jfr", "--from-module", "java.desktop", "--package", name);
            assertThat(alone.at("/access/allowed").isNull()).isTrue();
            assertThat(alone.get("notes").toString()).contains("-Xtrace:iprint=module");
        }
        Path trace = Golden.openJ9("modules.trace");
        JsonNode denied =
                json("modules", "collect.jfr", trace, "--from-module", "java.desktop", "--package", "sun.nio.ch");
        assertThat(denied.at("/access/allowed")).hasToString("false");
        assertThat(denied.get("exports"))
                .isEqualTo(json("modules", "modules.trace").get("exports"));
    }

    @Test
    void aParkNamesNoLockAndItsTimeoutIsInMilliseconds() throws IOException {
        assertThat(Cli.json(
                                "sql",
                                "SELECT DISTINCT subject FROM waits WHERE kind = 'park'",
                                Golden.openJ9("reentrant.jfr"))
                        .get("rows"))
                .hasToString("[{\"subject\":null}]");
        assertThat(Cli.json(
                                "sql",
                                "SELECT max(timeout) AS t FROM \"jdk.ThreadPark\" WHERE thread LIKE 'Catalina-utility%'",
                                Golden.openJ9("shop-pool.jfr"))
                        .at("/rows/0/t")
                        .asLong())
                .isBetween(900_000_000L, 10_000_000_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"deadlock.jfr", "deadlock.javacore", "deadlock.jstack"})
    void aDeadlockShowsInEveryKindOfFile(String file) throws IOException {
        JsonNode deadlock = json("locks", file).at("/deadlocks/0");
        assertThat(deadlock.get("threads") + " " + deadlock.get("stuckBehind"))
                .isEqualTo("[\"left\",\"right\"] [\"bystander\"]");
    }

    @Test
    void recordingsInOneFolderKeepTheirOwnChunks(@TempDir Path folder) throws IOException {
        List<String> names = List.of("shop-pool.jfr", "shop-virtual.jfr");
        for (String name : names) {
            Files.copy(Golden.openJ9(name), folder.resolve(name));
        }
        assertThat(Importers.load(LoadRequest.of(List.of(folder))).recordings())
                .extracting(Recording::eventCount)
                .containsExactlyInAnyOrderElementsOf(names.stream()
                        .map(name -> Recorded.load(Golden.openJ9(name)).eventCount())
                        .toList());
    }
}
