package contrail.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Golden;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs on which an all-clear, or a figure, would be wrong. */
class EarnedAllClearTest {
    @TempDir
    Path folder;

    private static String verdict(Object... arguments) throws IOException {
        return Cli.json(Stream.concat(Stream.of("findings"), Arrays.stream(arguments))
                        .toArray())
                .get("verdict")
                .asText();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Asia/Tokyo", "America/Los_Angeles", "+05:15"})
    void aTimeWithoutAZoneIsFoundAsItWasWritten(String zone) throws IOException {
        assertThat(verdict(Golden.fault("zone-hourly.log"), "--zone", zone, "--from", "14:03", "--to", "14:04"))
                .contains("14:03:", "3 buyer threads", "spinner")
                .doesNotContain("Not everything");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cut-half.txt                 | Not everything was read
            request-id-prefix.log        | Deadlock: lock-a and lock-b
            blocked-under-idle-frame.txt | 20 threads waited
            ring-that-dissolved.txt      | No rule found a problem in what was recorded
            shards.jfr                   | 8 threads waited
            """)
    void theVerdictSaysWhatHappened(String file, String words) throws IOException {
        assertThat(verdict(Golden.fault(file))).contains(words);
    }

    @Test
    void slowReadsPushNoWarningOut() throws IOException {
        JsonNode findings = Cli.json("findings", Golden.fault("crowded.jfr")).get("findings");
        assertThat(Cli.row(findings, "rule", "lock-contention").get("title").asText())
                .contains("Faults.pay");
        assertThat(Cli.run("findings", "--fail-on", "warning", Golden.fault("shards.jfr"))
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aDumpThatIsCutAnywhereAmongItsThreadsSaysSo() throws IOException {
        String whole = Files.readString(plain("request-id-prefix.log")).replaceAll("(?m)^\\S+ \\[\\w+] ", "");
        for (int end = whole.indexOf("\"Finalizer\""); end < whole.indexOf("\"VM Thread\""); end += 293) {
            Path cut = Files.writeString(folder.resolve("cut.txt"), whole.substring(0, end));
            assertThat(verdict(cut)).as("cut at " + end).contains("Not everything was read");
        }
    }

    @Test
    void skippedFilesAreListedAndNamedInTheVerdict() throws IOException {
        plain("ring-that-dissolved.txt");
        Files.writeString(folder.resolve("notes.txt"), "It froze.");
        Files.writeString(folder.resolve("server.xml"), "<Server/>");
        assertThat(verdict(folder)).startsWith("Not everything was read: 2 of 3 files were skipped.");
        JsonNode files = Cli.json("summary", folder).get("files");
        assertThat(Cli.row(files, "path", "notes.txt").get("read").asText()).isEqualTo("no");
        assertThat(Cli.row(files, "path", "ring-that-dissolved.txt").get("kind").asText())
                .isEqualTo("thread dump");
    }

    @Test
    void aGateDoesNotPassOnWhatItDidNotJudge() {
        Path file = Golden.fault("ring-that-dissolved.txt");
        assertThat(Cli.run("findings", "--fail-on", "warning", file).status()).isZero();
        assertThat(Cli.run("findings", "--fail-on", "warning", "--thread", "nobody", file)
                        .status())
                .isEqualTo(2);
        assertThat(Cli.run(
                                "findings",
                                "--fail-on",
                                "warning",
                                "--from",
                                "2001-01-01T00:00:00Z",
                                "--to",
                                "2001-01-02T00:00:00Z",
                                file)
                        .status())
                .isEqualTo(2);
        assertThat(Cli.run("findings", "--fail-on", "warning", file, folder.resolve("lost.jfr"))
                        .status())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "summary",
                "findings",
                "threads",
                "cpu",
                "locks",
                "stalls",
                "stacks",
                "memory",
                "io",
                "exceptions",
                "jvm",
                "dumps",
                "calls",
                "modules"
            })
    void aRangeBeforeTheRecordingIsToldAndCrashesNothing(String command) {
        for (String file : List.of("crowded.jfr", "zone-hourly.log", "trace-ahead.txt")) {
            Cli result = Cli.run(command, "--to", "2001-01-01T00:00:00Z", Golden.fault(file));
            assertThat(result.err()).contains("The range lies outside").doesNotContain("Unexpected");
        }
    }

    @Test
    void oneWrongTimeInATraceIsNamedAndStretchesNothing() throws IOException {
        JsonNode summary = Cli.json("summary", Golden.fault("trace-ahead.txt"));
        assertThat(summary.at("/recordings/0/durationNanos").asLong()).isEqualTo(9_100_000_000L);
        assertThat(summary.at("/problems/0/message").asText()).contains("line 10");
    }

    @Test
    void twoJvmsInOneTraceAreTwoRecordings() throws IOException {
        JsonNode recordings =
                Cli.json("summary", Golden.fault("two-jvms-in-one-trace.log")).get("recordings");
        assertThat(recordings.valueStream().map(row -> row.get("durationNanos").asLong()))
                .containsExactly(2_000_000_000L, 8_000_000_000L);
    }

    @ParameterizedTest
    @ValueSource(ints = {32, 40})
    void aWrongStartOrDurationInAChunkHeaderStretchesNothing(int field) throws IOException {
        Path file = plain("twice.jfr");
        long length =
                Cli.json("summary", file).at("/recordings/0/durationNanos").asLong();
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        int at = (int) bytes.getLong(8) + field;
        Files.write(
                file,
                bytes.putLong(at, bytes.getLong(at) + TimeUnit.HOURS.toNanos(5)).array());
        JsonNode summary = Cli.json("summary", file);
        assertThat(summary.at("/recordings/0/durationNanos").asLong())
                .isBetween(length - 500_000_000, length + 500_000_000);
        assertThat(summary.at("/problems/0/message").asText()).contains("has a wrong");
    }

    @Test
    void overlappingDumpsOfOneRecordingCountOnce() throws IOException {
        Path early = Golden.fault("twice-early.jfr");
        Path whole = Golden.fault("twice.jfr");
        double once = blockedSeconds(whole);
        assertThat(blockedSeconds(early, whole)).isEqualTo(once).isBetween(5.5, 6.5);
        Path set = folder.resolve("set");
        assertThat(Cli.run("convert", "--to", "parquet", "--out", set, early, whole)
                        .status())
                .isZero();
        assertThat(blockedSeconds(set)).isEqualTo(once);
    }

    @Test
    void chunksThatADataSetHasAreNotStoredAgain() throws IOException {
        byte[] twice = Files.readAllBytes(plain("twice.jfr"));
        byte[] other = Files.readAllBytes(plain("order.jfr"));
        Path first = Files.write(folder.resolve("first.jfr"), Files.readAllBytes(plain("twice-early.jfr")));
        Files.write(first, other, StandardOpenOption.APPEND);
        Path second = Files.write(folder.resolve("second.jfr"), twice);
        Path set = folder.resolve("set");
        Cli.run("convert", "--to", "parquet", "--out", set, first);
        assertThat(Cli.run("convert", "--to", "parquet", "--out", set, second).out())
                .contains("stored only there");
        assertThat(blockedSeconds(set)).isBetween(5.5, 6.5);
    }

    @Test
    void aDataSetWithEmptyFilesIsQueriedAndConvertedAgain() throws IOException {
        Path set = folder.resolve("set");
        Object[] convert = {
            "convert", "--to", "parquet", "--out", set, Golden.fault("twice.jfr"), Golden.fault("order.jfr")
        };
        Cli.run(convert);
        double whole = blockedSeconds(set);
        for (String damaged : List.of("waits", "_contrail/receipts", "_contrail/schema-version")) {
            try (Stream<Path> files = Files.walk(set.resolve(damaged))) {
                Files.write(files.filter(Files::isRegularFile).findFirst().orElseThrow(), new byte[0]);
            }
            assertThat(Cli.run("sql", "SELECT count(*) FROM waits", set).status())
                    .as(damaged)
                    .isZero();
            assertThat(Cli.run(convert).status()).isZero();
            assertThat(blockedSeconds(set)).as(damaged).isEqualTo(whole);
        }
    }

    @Test
    void aLateCpuTimeSamplerHidesNoEarlierSamples() throws IOException {
        JsonNode methods = Cli.json("stacks", Golden.fault("sampler.jfr")).get("methods");
        double early = Cli.row(methods, "name", "Faults.early").get("total").asDouble();
        assertThat(early / Cli.row(methods, "name", "Faults.late").get("total").asDouble())
                .isBetween(5.0, 13.0);
    }

    @Test
    void namesOutsideAsciiAreTablesOfTheirOwn() throws IOException {
        Path set = folder.resolve("set");
        Cli.run("convert", "--to", "parquet", "--out", set, Golden.fault("order.jfr"), Golden.fault("return.jfr"));
        String query =
                "SELECT (SELECT count(*) FROM \"shop.注文\") AS orders, (SELECT count(DISTINCT recording) FROM \"shop.返品\") AS returning";
        JsonNode stored = Cli.json("sql", query, set).at("/rows/0");
        assertThat(stored)
                .isEqualTo(Cli.json("sql", query, Golden.fault("order.jfr"), Golden.fault("return.jfr"))
                        .at("/rows/0"));
        assertThat(stored.get("returning").asInt()).isEqualTo(1);
    }

    @Test
    void sqlNeverComputesInAnotherZoneAndHasAMemoryLimit() throws IOException {
        Path file = Golden.fault("order.jfr");
        String query =
                "SELECT strftime(TIMESTAMPTZ '2026-01-01 00:00:00+00', '%H:%M') AS shown, current_setting('memory_limit') AS most";
        assertThat(Cli.run("sql", query, "--zone", "+05:15", file).err()).contains("none has the offset +05:15");
        JsonNode row = Cli.json("sql", query, "--zone", "+05:45", file).at("/rows/0");
        assertThat(row.get("shown").asText()).isEqualTo("05:45");
        double mebibytes = Double.parseDouble(row.get("most").asText().replaceAll(" .*", ""))
                * (row.get("most").asText().contains("GiB") ? 1024 : 1);
        assertThat(mebibytes)
                .isLessThanOrEqualTo(Math.max(512, Runtime.getRuntime().maxMemory() >> 21));
    }

    @Test
    void shenandoahsYoungCollectionsAreYoung() throws IOException {
        JsonNode collections = Cli.json("memory", "--table", "collections", Golden.fault("shenandoah.jfr"))
                .get("collections");
        assertThat(collections
                        .valueStream()
                        .filter(row -> row.get("kind").asText().equals("young")))
                .hasSize(37);
    }

    @ParameterizedTest
    @ValueSource(strings = {"order.jfr", "cut-half.txt", "trace-ahead.txt"})
    void noOutputReplacesARecordingADumpOrALogOfAnyName(String name) throws IOException {
        Path victim = Files.move(plain(name), folder.resolve("kept"));
        byte[] before = Files.readAllBytes(victim);
        Cli result = Cli.run("convert", "--to", "pprof", "--out", victim, Golden.fault("sampler.jfr"));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("never replaces");
        assertThat(victim).hasBinaryContent(before);
    }

    private static double blockedSeconds(Path... files) throws IOException {
        Stream<Object> query =
                Stream.of("sql", "SELECT sum(duration_nanos) / 1e9 AS seconds FROM waits WHERE kind = 'monitor_enter'");
        return Cli.json(Stream.concat(query, Arrays.stream(files)).toArray())
                .at("/rows/0/seconds")
                .asDouble();
    }

    private Path plain(String name) throws IOException {
        return Golden.unpacked(Golden.fault(name), folder);
    }
}
