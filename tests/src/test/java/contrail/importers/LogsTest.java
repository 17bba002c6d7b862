package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import contrail.fixtures.Cli;
import contrail.fixtures.Collector;
import contrail.fixtures.GcToolKit;
import contrail.fixtures.Golden;
import contrail.importers.meaning.Stamp;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.data.Origin;
import contrail.model.data.facts.JvmStart;
import contrail.model.diagnosis.BundleListings;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.model.rules.Status;
import contrail.model.topics.memory.PauseTotal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** GC logs, crash logs, the output of tools, the stacks in servers' logs, and bundles of them. */
class LogsTest {
    private static final List<String> TEXTS = List.of(
            "unified-g1.log",
            "unified-z.log",
            "unified-shenandoah.log",
            "jdk8-g1gc.log",
            "jdk8-concmarksweepgc.log",
            "optthruput.xml",
            "jstat.txt",
            "histograms.txt",
            "hs_err-crash.log",
            "was-hung-thread-SystemOut.log",
            "paper-watchdog.log",
            "es-hot-threads.txt",
            "weblogic-console.txt",
            "top.txt",
            "vmstat.txt");
    private static final String SWAPPING = """
   procs -----------memory---------- ---swap-- -----io---- -system-- ------cpu----- -----timestamp-----
    r  b   swpd   free   buff  cache   si   so    bi    bo   in   cs us sy id wa st                 CET
    1  0      0  90000   1000  20000    0    0     1     1  100  100  5  1 94  0  0 2026-03-02 11:00:00
    1  0      0  90000   1000  20000    0    0     1     1  100  100  5  1 94  0  0 2026-03-02 11:00:05
    1  3 900000   1000   1000   2000 9000 4000  9000  4000  100  100  5  9 16 70  0 2026-03-02 11:00:10
    1  0 900000  90000   1000  20000    0    0     1     1  100  100  5  1 94  0  0 2026-03-02 11:00:15
   """;
    private static final String LONG_PAUSE = """
   [2026-03-02T11:00:01.000+0100][61.000s] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 51M->26M(100M) 5.000ms
   [2026-03-02T11:00:09.000+0100][69.000s] GC(8) Pause Young (Normal) (G1 Evacuation Pause) 51M->26M(100M) 3000.000ms
   """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "hs_err-crash.log | crashed (SIGSEGV at Unsafe_PutLong in libjvm.so) in Heaps.writeThrough, on main",
                "hs_err-jdk8.log | crashed (SIGSEGV at libjvm.so) in Heaps.writeThrough",
                "hs_err-heap.log | ran out of memory (Java heap space) in Heaps.main, on main. The heap had 15.1 MiB of 16.0 MiB",
                "hs_err-native.log | ran out of native memory (mmap failed to map 67108864 bytes",
                "console.tar | the JVM ran out of memory",
                "oom-gencon.tar | ran out of memory (Java heap space) in Known.remember",
                "native-leak.jfr | Most of that is Other",
                "histograms.txt | Heaps$Order (25,000 more",
                "was-hung-thread-SystemOut.log | 3 threads as stuck for up to 10 min 53 s, waiting for data from a socket in Rates.fetch",
                "weblogic-console.txt | 5 [STUCK] ExecuteThread threads were waiting for the monitor of Rates",
                "es-hot-threads.txt | 99.8% of a core, inside a regular expression in LineParser.parse",
                "paper-watchdog.log | Server thread as stuck for 10.0 s, waiting for data from a socket in Updater.checkVersion"
            })
    void theFirstSentenceGivesTheCause(String file, String words) {
        assertThat(Golden.findings(Golden.log(file)).getFirst().title()).contains(words);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[3/2/26 10:00:01:100 UTC] 0000003a com.ibm.ws.request.timing W TRAS0112W: Request AAB has been running on thread 0000003a for at least 30001ms. | thread 0000003a as stuck for 30.0 s",
                "02-Mar-2026 10:00:01.100 WARNING [Catalina-utility-1] StuckThreadDetectionValve Thread [http-exec-4] (id=[25]) has been active for [10,123] milliseconds | http-exec-4 as stuck for 10.1 s",
                "<Mar 2, 2026 10:00:01,100 AM UTC> <Error> <WebLogicServer> <BEA-000337> <[STUCK] ExecuteThread: '2' for queue: 'w' has been busy for \"600\" seconds | as stuck for 10 min 0 s",
                "2026-03-02 10:00:01,100 ERROR [main] failed: java.lang.OutOfMemoryError: GC overhead limit exceeded | ran out of memory (GC overhead limit exceeded) in Rates.fetch",
                "[Mon Mar  2 10:00:01 2026] Memory cgroup out of memory: Killed process 81 (java) total-vm:9kB, anon-rss:2097152kB | at its container's limit). The process took 2.00 GiB"
            })
    void aMessageInALogIsEnough(String line, String words) throws IOException {
        assertThat(first(write("server.log", line + "\n\tat shop.Rates.fetch(Rates.java:18)\n"))
                        .title())
                .startsWith("At 10:00:01")
                .contains(words);
    }

    @Test
    void aCallerWaitsForTheJvmThatFroze() {
        List<Recording> jvms = Golden.recordings(Golden.log("case.tar"));
        Finding first = Golden.findings(Golden.log("case.tar")).getFirst();
        assertThat(jvms).extracting(Recording::name).containsExactly("front", "ledger");
        assertThat(first.title())
                .startsWith("In ledger: ")
                .contains("journal-compactor", "That held up front (inferred)", "Bundle.book");
        assertThat(first.status()).isEqualTo(Status.ONGOING);
        assertThat(BundleListings.lines(Scope.of(jvms.getFirst())).rows()).isNotEmpty();
    }

    @Test
    void aPauseWhileTheMachineSwapsIsToldAsThat() throws IOException {
        Finding first = first(write("gc.log", LONG_PAUSE), write("vmstat.txt", SWAPPING));
        assertThat(first.title()).contains("From 10:00:05 to 10:00:10, the machine was swapping", "take 3.00 s");
        assertThat(first.explains()).containsExactly("long-pause");
    }

    @Test
    void topNamesTheMethodOfAThreadInOneDump() throws IOException {
        Path dump = write("dump.txt", """
    2026-03-02 10:00:02
    Full thread dump OpenJDK 64-Bit Server VM (25.402-b06 mixed mode):

    "pump" #21 prio=5 os_prio=0 tid=0x00007f1 nid=0xf2f runnable [0x00007f2]
       java.lang.Thread.State: RUNNABLE
    \tat shop.Metrics.pump(Metrics.java:9)
    \tat java.lang.Thread.run(Thread.java:748)
    """);
        Path top = write("top.txt", """
    top - 10:00:01 up 1 day,  0 users,  load average: 1.00, 1.00, 1.00
      PID USER      PR  NI    VIRT    RES    SHR S  %CPU  %MEM     TIME+ COMMAND
     3887 app       20   0 3279808 463256  94376 R  99,9   3,8   0:41.75 java
     3880 app       20   0 3279808 463256  94376 S   0,0   3,8   0:00.01 java
    """);
        assertThat(first(dump, top).title()).contains("pump spun in Metrics.pump");
        assertThat(Cli.json("cpu", dump, top).at("/threads/0/cpuNanos").asLong())
                .isPositive();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unified-g1.log",
                "unified-parallel.log",
                "unified-serial.log",
                "jdk8-g1gc.log",
                "jdk8-parallelgc.log"
            })
    void pausesAgreeWithGcToolKit(String name) throws IOException {
        GcToolKit theirs = GcToolKit.read(Golden.unpacked(Golden.log(name), folder));
        PauseTotal ours =
                PauseTotal.in(Scope.of(Golden.recordings(Golden.log(name)).getFirst()));
        assertThat(ours.count()).isEqualTo(theirs.pauses());
        assertThat(ours.nanos() / 1e9).isCloseTo(theirs.pausedSeconds(), withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"unified-g1.log", "jdk8-parallelgc.log", "optthruput.xml"})
    void rotatedPartsAreOneRunAndARestartIsAnother(String name) throws IOException {
        List<String> lines = lines(name);
        int cut = IntStream.range(lines.size() / 2, lines.size())
                .filter(at -> lines.get(at).matches(".*(gc,start.*|\\[GC .*)|<exclusive-start.*"))
                .findFirst()
                .orElseThrow();
        List<Long> whole = pauses(Golden.log(name));
        assertThat(pauses(
                        write("gc.log.0", String.join("\n", lines.subList(cut, lines.size()))),
                        write("gc.log.1", String.join("\n", lines.subList(0, cut)))))
                .isEqualTo(whole);
        assertThat(pauses(write("twice.log", String.join("\n", lines) + "\n" + String.join("\n", lines))))
                .containsExactly(whole.getFirst(), whole.getFirst());
    }

    @ParameterizedTest
    @EnumSource(Collector.class)
    void aGcLogIsFoundInWhatACollectorKept(Collector collector) throws IOException {
        assertThat(pauses(write("pod.log", String.join("\r\n", collector.wrap(lines("unified-g1.log"))))))
                .isEqualTo(pauses(Golden.log("unified-g1.log")));
    }

    @Test
    void spacesAtTheEndsOfLinesChangeNothing() throws IOException {
        assertThat(pauses(write("gc.log", String.join("  \n", lines("unified-g1.log")))))
                .isEqualTo(pauses(Golden.log("unified-g1.log")));
    }

    @Test
    void aLogOfManyHoursTakesNothingFromTheVerdictOnARecording() throws IOException {
        Path file = Golden.FOLDER.resolve("hotspot/spring-basket.jfr.xz");
        Recording alone = Golden.recordings(file).getFirst();
        long start = JvmStart.of(alone.facts()).nanos();
        String log = IntStream.of(1, 5000, 9000)
                .mapToObj(second -> "[%dms][%d.000s] GC(%d) Pause Young (Normal) 51M->26M(100M) 5.0ms\n"
                        .formatted(start / 1_000_000 + second * 1000L, second, second))
                .collect(Collectors.joining());
        Recording both = combined(file, write("gc.log", log)).getFirst();
        assertThat(both.extent().lengthNanos()).isGreaterThan(TimeUnit.HOURS.toNanos(2));
        assertThat(Findings.of(Scope.of(both), Golden.UTC).getFirst().title())
                .isEqualTo(Golden.findings(file).getFirst().title());
        for (String command : List.of(
                "findings", "stalls", "locks", "memory", "cpu", "threads", "exceptions", "jvm", "io", "bundle")) {
            assertThat(Cli.run(command, file, folder.resolve("gc.log"), "--from", "4000s", "--to", "6000s")
                            .err())
                    .as(command)
                    .isEmpty();
        }
    }

    @Property(tries = 300, seed = "28")
    void damageEndsInAResultOrARefusal(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Path scratch = Files.createTempDirectory(Files.createDirectories(Path.of("target", "recorded")), "log");
        Path file = Golden.unpacked(Golden.log(TEXTS.get(random.nextInt(TEXTS.size()))), scratch);
        StringBuilder text = new StringBuilder(Files.readString(file));
        for (int edit = random.nextInt(20); edit >= 0; edit--) {
            int at = random.nextInt(text.length());
            text.replace(
                    at,
                    at + random.nextInt(12),
                    List.of("", "9", "99999999999", "[", "]", "\n", " ", "-", "(")
                            .get(random.nextInt(9)));
        }
        Files.writeString(file, text);
        assertThat(Cli.run("findings", file).err()).doesNotContain("Unexpected", "fault in Contrail");
        Files.delete(file);
        Files.delete(scratch);
    }

    @Test
    void onePauseIsOverEvenIfTheLogEndsWithIt() throws IOException {
        Finding pause =
                first(write("gc.log", LONG_PAUSE.replace("11:00:01", "10:00:01").replace("69.000s", "3669.000s")));
        assertThat(pause.title()).contains("a GC pause stopped every thread for 3.00 s");
        assertThat(pause.status()).isEqualTo(Status.OVER);
    }

    @Test
    void aFindingSaysSoIfItsTimesComeFromTheFilesDate() throws IOException {
        String undatedDump = """
        "a" #1 prio=5 tid=0x1 nid=0x1 waiting for monitor entry [0x1]
           java.lang.Thread.State: BLOCKED (on object monitor)
        \tat shop.Till.open(Till.java:3)
        \t- waiting to lock <0x10> (a shop.Till)
        \t- locked <0x20> (a shop.Safe)

        "b" #2 prio=5 tid=0x2 nid=0x2 waiting for monitor entry [0x2]
           java.lang.Thread.State: BLOCKED (on object monitor)
        \tat shop.Safe.open(Safe.java:3)
        \t- waiting to lock <0x20> (a shop.Safe)
        \t- locked <0x10> (a shop.Till)
        """;
        String inferred = "times are inferred from when it was last changed";
        assertThat(first(write("dump.txt", undatedDump)).detail()).contains(inferred);
        assertThat(first(write("uptime.log", LONG_PAUSE.replaceAll("\\[2026[^]]*]", "")))
                        .detail())
                .contains(inferred);
        assertThat(first(write("dated.log", LONG_PAUSE)).detail()).doesNotContain(inferred);
        String crash = String.join("\n", lines("hs_err-crash.log")) + "\n";
        assertThat(first(write("excerpt.log", crash)).detail()).contains(inferred);
        assertThat(first(write("whole.log", crash + "Time: Mon Mar  2 11:00:00 2026 UTC elapsed time: 1.5 seconds\n"))
                        .detail())
                .doesNotContain(inferred);
    }

    @Test
    void aStampMayBeginAtTheEndOfItsReachBehindAnotherColon() {
        String prefix = "host: " + " ".repeat(42);
        Instant written = Instant.parse("2026-03-02T12:00:00Z");
        assertThat(Stamp.in(prefix + "11:00:01 INFO up", written)).isPresent();
        assertThat(Stamp.in(prefix + " 11:00:01 INFO up", written)).isEmpty();
    }

    private List<String> lines(String name) throws IOException {
        return Files.readAllLines(Golden.unpacked(Golden.log(name), Files.createTempDirectory(folder, "plain")));
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static List<Recording> combined(Path... files) {
        return Workspace.arrange(Importers.load(LoadRequest.of(List.of(files))).recordings()).stream()
                .map(Workspace::combined)
                .toList();
    }

    /** The count of GC pauses in each run. */
    private static List<Long> pauses(Path... files) {
        return combined(files).stream()
                .filter(run -> run.origin().kind() == Origin.Kind.GC_LOG)
                .map(run -> PauseTotal.in(Scope.of(run)).count())
                .toList();
    }

    private static Finding first(Path... files) {
        assertThat(combined(files)).hasSize(1);
        return Findings.of(Scope.of(combined(files).getFirst()), Golden.UTC).getFirst();
    }

    /** GCToolKit misses some or all of the pauses in these. */
    @ParameterizedTest
    @ValueSource(strings = {"jdk8-serialgc.log", "jdk8-concmarksweepgc.log"})
    void pausesAddUpToTheLengthsThatEndTheRecords(String name) throws IOException {
        Pattern length = Pattern.compile("([\\d.]+) secs\\] \\[Times");
        DoubleSummaryStatistics written = lines(name).stream()
                .filter(line -> !line.contains("CMS-concurrent"))
                .flatMap(line -> length.matcher(line).results())
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .summaryStatistics();
        PauseTotal ours =
                PauseTotal.in(Scope.of(Golden.recordings(Golden.log(name)).getFirst()));
        assertThat(ours.count()).isEqualTo(written.getCount());
        assertThat(ours.nanos() / 1e9).isCloseTo(written.getSum(), withinPercentage(0.5));
    }

    @Test
    void eachOfTwoJvmsThatStartedInOneSecondGetsItsOwnGcLog() {
        List<Workspace> jvms =
                Workspace.arrange(Importers.load(LoadRequest.of(List.of(Path.of("golden/logs/case.tar.xz"))))
                        .recordings());
        assertThat(jvms)
                .hasSize(2)
                .allSatisfy(jvm -> assertThat(jvm.others())
                        .extracting(part -> part.recording().origin().place())
                        .filteredOn(place -> place.endsWith("gc.log"))
                        .containsExactly(jvm.host().origin().place().replace("app.jfr", "gc.log")));
    }
}
