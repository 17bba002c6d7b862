package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.JvmStrains;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.WrittenRecording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code contrail jvm}, the findings and the report say of real JVMs and of javacores. */
class JvmCommandTest {
    @TempDir
    static Path folder;

    private static Path growing;

    @BeforeAll
    static void recordGrowth() throws Exception {
        growing = JvmStrains.record(
                folder, "growing", "-Xmx96m", "-XX:+UseSerialGC", "-XX:MaxMetaspaceSize=80m", "-Ddb.password=hunter2");
    }

    private static JsonNode detail(JsonNode result, String name) {
        return Cli.row(result.get("jvm"), "name", name).get("value");
    }

    private static List<JsonNode> findings(Path file, String rule) throws IOException {
        return Cli.json("findings", file)
                .get("findings")
                .valueStream()
                .filter(finding -> finding.get("rule").asText().equals(rule))
                .toList();
    }

    @Test
    void theSetupIsWhatTheJvmWasGiven() throws IOException {
        JsonNode result = Cli.json("jvm", growing);

        assertThat(detail(result, "javaVersion").asText()).isEqualTo(System.getProperty("java.runtime.version"));
        assertThat(detail(result, "collector").asText()).isEqualTo("DefNew, SerialOld");
        assertThat(detail(result, "maxHeapBytes").asLong()).isEqualTo(96L << 20);
        assertThat(detail(result, "maxMetaspaceBytes").asLong()).isEqualTo(80L << 20);
        assertThat(Cli.row(result.get("flags"), "name", "UseSerialGC")
                        .get("origin")
                        .asText())
                .isEqualTo("Command line");
        assertThat(result.get("flags").findValuesAsText("origin")).doesNotContain("Default");
        assertThat(Cli.row(result.get("settings"), "event", "jdk.Compilation")
                        .get("threshold")
                        .asText())
                .isEqualTo("100 ms");
    }

    @Test
    void threadsAndClassesAreTracedToTheirSources() throws IOException {
        JsonNode result = Cli.json("jvm", growing);
        JsonNode family = result.at("/threadStarts/0");

        assertThat(family.get("name").asText()).isEqualTo("pool-*-thread-*");
        assertThat(family.get("alive").asInt()).isEqualTo(80);
        assertThat(family.get("parent").asText()).isEqualTo("main");
        assertThat(family.get("site").asText()).endsWith("JvmStrains.sendMail");
        assertThat(result.at("/classLoaders/0/name").asText()).endsWith("PluginLoader");
        assertThat(result.at("/classLoaders/0/addedLoaders").asInt()).isEqualTo(1600);
        assertThat(Cli.row(result.get("safepoints"), "operation", "ClassLoaderStatsOperation")
                        .get("reachNanos")
                        .asLong())
                .isPositive();
    }

    @Test
    void secretsAreMaskedAndTheReportHasNoEnvironment() throws IOException {
        Path report = folder.resolve("report.html");
        assertThat(Cli.run("report", "--out", report, growing).status()).isZero();

        assertThat(Cli.json("jvm", growing).toString())
                .contains("SHOP_PRIVATE", "db.password")
                .doesNotContain("do-not-share", "hunter2");
        assertThat(Cli.run("jvm", "--csv", "--table", "environment", growing).out())
                .contains("SHOP_PRIVATE")
                .doesNotContain("do-not-share");
        assertThat(Files.readString(report))
                .contains(">JVM</", "UseSerialGC", "96.0 MiB")
                .doesNotContain("SHOP_PRIVATE", "java.home", "hunter2");
    }

    @Test
    void theChartIsExported() throws IOException {
        Path picture = folder.resolve("jvm.svg");

        assertThat(Cli.run("export", "--view", "jvm", "--out", picture, growing).status())
                .isZero();
        assertThat(Files.readString(picture)).contains("Threads", "Classes", "VM operations", "Code cache");
    }

    @Test
    void aRealMetaspaceFills() throws Exception {
        Path full = JvmStrains.record(folder, "metaspace", "-XX:MaxMetaspaceSize=20m");

        assertThat(findings(full, "metaspace-full").getFirst().get("title").asText())
                .contains("20.0 MiB", "OutOfMemoryError");
        assertThat(findings(growing, "metaspace-full")).isEmpty();
    }

    @Test
    void aRealCodeCacheFills() throws Exception {
        Path full = JvmStrains.record(
                folder,
                "quiet",
                "-XX:+SegmentedCodeCache",
                "-XX:-UseCodeCacheFlushing",
                "-XX:NonNMethodCodeHeapSize=8m",
                "-XX:ProfiledCodeHeapSize=64k",
                "-XX:NonProfiledCodeHeapSize=64k");

        assertThat(findings(full, "code-cache-full").getFirst().get("severity").asText())
                .isEqualTo("warning");
        assertThat(findings(growing, "code-cache-full")).isEmpty();
    }

    @Test
    void aContainerIsReadFromItsEvents() throws IOException {
        WrittenRecording written = new WrittenRecording()
                .event(
                        "jdk.ContainerConfiguration",
                        0,
                        0,
                        Map.of("cpuQuota", 150_000_000L, "cpuSlicePeriod", 100_000_000L, "memoryLimit", -1L));
        for (long second : List.of(1L, 9L)) {
            written.event(
                    "jdk.ContainerCPUThrottling",
                    second * 1000,
                    0,
                    Map.of(
                            "cpuElapsedSlices",
                            10 * second,
                            "cpuThrottledSlices",
                            9 * second,
                            "cpuThrottledTime",
                            second * 500_000_000));
        }
        Path file = written.write(folder.resolve("container.jfr"));

        assertThat(detail(Cli.json("jvm", file), "containerMemoryBytes").toString())
                .isEqualTo("0");
        assertThat(findings(file, "container-throttled").getFirst().get("title").asText())
                .contains("1.50 cores", "90%");
        assertThat(Cli.run("jvm", file).out())
                .contains("Deoptimisations: not recorded.", "jdk.Deoptimization#enabled=true");
    }

    @Test
    void openJ9SaysWhatItsRecorderLeavesOut() throws IOException {
        Path file = OpenJ9Chunk.write(folder.resolve("j9.jfr"), Stream.of(new OpenJ9Chunk(0).describeJvm(41)));

        JsonNode result = Cli.json("jvm", file);

        assertThat(detail(result, "pid").asLong()).isEqualTo(41);
        assertThat(detail(result, "maxCodeCacheBytes").isNull()).isTrue();
        assertThat(result.get("notes").toString())
                .contains("Code cache: not recorded. OpenJ9's recorder")
                .doesNotContain("StartFlightRecording");
    }

    @Test
    void javacoresGiveTheirSetupThrottlingAndGrowth() throws IOException {
        String text = IntStream.range(0, 4).mapToObj(JvmCommandTest::javacore).collect(Collectors.joining());
        Path file = Files.writeString(folder.resolve("javacores.txt"), text);

        JsonNode result = Cli.json("jvm", file);

        assertThat(detail(result, "collector").asText()).isEqualTo("balanced");
        assertThat(detail(result, "maxHeapBytes").asLong()).isEqualTo(2L << 30);
        assertThat(detail(result, "containerCores").asDouble()).isEqualTo(2);
        assertThat(detail(result, "containerMemoryBytes").toString()).isEqualTo("0");
        assertThat(detail(result, "start").asText()).isEqualTo("2026-05-28T07:30:00Z");
        assertThat(detail(result, "classes").asLong()).isEqualTo(700);
        assertThat(result.at("/agents/0/name").asText()).isEqualTo("/opt/watch.jar");
        assertThat(result.toString()).contains("REGION", "db.password").doesNotContain("north", "hunter2");
        assertThat(findings(file, "container-throttled").getFirst().get("title").asText())
                .contains("50%");
        assertThat(findings(file, "code-cache-full").getFirst().get("advice").asText())
                .contains("-Xcodecachetotal");
        assertThat(findings(file, "thread-growth").getFirst().get("title").asText())
                .contains("from 20 to 80", "pool-*-thread-*");
    }

    private static String javacore(int minute) {
        String threads = IntStream.rangeClosed(1, 20 + 20 * minute)
                .mapToObj(id ->
                        "3XMTHREADINFO \"pool-%d-thread-1\" J9VMThread:0x%X, state:P, prio=5\n3XMJAVALTHREAD (java/lang/Thread getId:0x%X, isDaemon:false)\n"
                                .formatted(id, id, id))
                .collect(Collectors.joining());
        return """
                0SECTION       TITLE subcomponent dump routine
                1TIDATETIMEUTC Date: 2026/05/28 at 10:0%d:00:000 (UTC)
                1TIDATETIME    Date: 2026/05/28 at 12:0%<d:00:000
                0SECTION       ENVINFO subcomponent dump routine
                1CIJAVAVERSION JRE 21 Linux amd64-64
                1CISTARTTIME   JVM start time: 2026/05/28 at 09:30:00:000
                1CIPROCESSID   Process ID: 7 (0x7)
                2CIUSERARG               -Xmx2g
                2CIUSERARG               -Xgcpolicy:balanced
                2CIUSERARG               -javaagent:/opt/watch.jar=token=hunter2
                2CIUSERARG               -Ddb.password=hunter2
                2CIENVVAR      REGION=north
                3CICGRPINFO    CPU Period : 100000 microseconds
                3CICGRPINFO    CPU Quota : 200000 microseconds
                3CICGRPINFO    Period intervals elapsed count : %d
                3CICGRPINFO    Throttled count : %d
                3CICGRPINFO    Total throttle time : %d nanoseconds
                3CICGRPINFO    Memory Limit : Not Set
                1STSEGTYPE     JIT Code Cache
                1STSEGINUSE    Total memory in use:   1040000 (0x00000000000FDE80)
                1STSEGLIMIT    Allocation limit:      1048576 (0x0000000000100000)
                1STSEGTYPE     JIT Data Cache
                1STSEGINUSE    Total memory in use:   16 (0x0000000000000010)
                0SECTION       THREADS subcomponent dump routine
                %s0SECTION       CLASSES subcomponent dump routine
                2CLTEXTCLLOADER\t\tp---st-- Loader *System*(0x00000000FFF10000)
                3CLNMBRLOADEDCL\t\t\tNumber of loaded classes 700
                """.formatted(minute, 600 * minute, 300 * minute, 9_000_000_000L * minute, threads);
    }
}
