package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.DataLoss;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule fires past its limit, and stays quiet below it. */
class FindingsTest {
    private static final long MILLI = Constructed.MILLI;
    private static final String PARK = "java.util.concurrent.locks.LockSupport.park";

    @TempDir
    Path folder;

    private static List<String> rules(Recording recording) {
        return Findings.of(Scope.of(recording)).stream()
                .filter(Finding::recorded)
                .map(Finding::rule)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "lock-contention, 600, 100",
        "pool-wait, 600, 100",
        "stalled-work, 600, 100",
        "slow-io, 600, 100",
        "long-pause, 250, 50",
        "pinned-virtual-thread, 30, 5",
        "cpu-saturation, 95, 60",
        "busy-thread, 95, 60",
        "data-loss, 1, 0",
        "truncated-stacks, 50, 2",
        "unfinished-wait, 600, 100",
        "deadlock, 1, 0"
    })
    void aRuleFiresOnlyPastItsLimit(String rule, int loud, int quiet) {
        assertThat(rules(situation(rule, loud))).containsExactly(rule);
        assertThat(rules(situation(rule, quiet))).isEmpty();
    }

    private static Recording situation(String rule, int amount) {
        Constructed made = new Constructed();
        EventTable one = made.table().add(0, amount * MILLI, 1, 0).build();
        Column zeros = Column.constant(100, 0);
        switch (rule) {
            case "lock-contention" -> made.waited(Waits.Kind.MONITOR_ENTER, 1, 0, amount * MILLI, "Ledger", 2);
            case "pool-wait" ->
                made.in(PARK, "inn.ConnectionPool.getConnection", "inn.Desk.checkIn")
                        .waited(Waits.Kind.PARK, 1, 0, amount * MILLI, "Sync", 0)
                        .waited(Waits.Kind.PARK, 2, 0, amount * MILLI, "Sync", 0);
            case "stalled-work" ->
                made.in(PARK, "java.util.concurrent.FutureTask.get", "inn.RateCache.get", "inn.Desk.checkIn")
                        .waited(Waits.Kind.PARK, 1, 0, amount * MILLI, "Task", 0)
                        .waited(Waits.Kind.PARK, 2, 0, amount * MILLI, "Task", 0);
            case "slow-io" -> made.waited(Waits.Kind.FILE_WRITE, 1, 0, amount * MILLI, "log", 0);
            case "long-pause" -> made.facts().add(new Pauses(Pauses.Kind.GC, one, zeros));
            case "pinned-virtual-thread" -> made.facts().add(new Activities(Activities.Kind.PINNED, one, zeros));
            case "cpu-saturation" -> {
                float[] load = new float[10];
                Arrays.fill(load, amount / 100f);
                made.facts()
                        .add(new CpuLoad(
                                LongStream.rangeClosed(1, 10)
                                        .map(second -> second * 1000 * MILLI)
                                        .toArray(),
                                load,
                                new float[10],
                                load,
                                2,
                                Double.NaN));
            }
            case "busy-thread" ->
                made.facts()
                        .add(ThreadLoad.of(
                                made.table(ThreadLoad.CORES)
                                        .add(0, 10_000 * MILLI, 1, 0)
                                        .set(0, Double.doubleToLongBits(amount / 100.0))
                                        .build(),
                                null));
            case "unfinished-wait" ->
                made.facts()
                        .add(new ThreadDump(
                                amount * MILLI,
                                List.of(
                                        new ThreadDump.Entry(1, ThreadState.BLOCKED, List.of(), "A", 1, 0),
                                        new ThreadDump.Entry(2, ThreadState.BLOCKED, List.of(), "A", 1, 0)),
                                true));
            case "data-loss" -> made.facts().add(new DataLoss(amount));
            case "truncated-stacks" -> {
                TableBuilder samples = made.table();
                IntStream.range(0, 100)
                        .forEach(i -> samples.add(
                                i,
                                0,
                                1,
                                i < amount ? made.symbols().internStack(List.of(new Frame(Method.TRUNCATED, 0))) : 0));
                made.facts().add(new Samples(Samples.Kind.CPU, samples.build(), Column.constant(100, 1), zeros, 0));
            }
            default ->
                made.facts()
                        .add(new ThreadDump(
                                1,
                                List.of(
                                        new ThreadDump.Entry(1, ThreadState.BLOCKED, List.of(), "A", 1, 2),
                                        new ThreadDump.Entry(2, ThreadState.BLOCKED, List.of(), "B", 2, amount)),
                                true));
        }
        // Threads that stay silent after a dump are taken to wait on, so these recordings end with their dump.
        boolean endsWithDump = rule.equals("unfinished-wait") || rule.equals("deadlock");
        return made.build(2, endsWithDump ? amount * MILLI + 1 : 10_000 * MILLI);
    }

    @Test
    void theCostliestFindingComesFirstWhateverItsRule() {
        Recording recording = new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 0, 900 * MILLI, "Ledger", 2)
                .waited(Waits.Kind.FILE_WRITE, 3, 2000 * MILLI, 5000 * MILLI, "log", 0)
                .build(3, 10_000 * MILLI);

        assertThat(Findings.of(Scope.of(recording)))
                .extracting(Finding::rule, Finding::costNanos)
                .containsExactly(tuple("slow-io", 3000 * MILLI), tuple("lock-contention", 900 * MILLI));
    }

    @ParameterizedTest
    @CsvSource({"1050, long-pause", "3000, lock-contention long-pause"})
    void aWaitInsideACollectionBelongsToThePause(long pauseStartMillis, String expected) {
        Constructed made =
                new Constructed().waited(Waits.Kind.MONITOR_ENTER, 1, 1000 * MILLI, 1900 * MILLI, "Ledger", 2);
        pause(made, Pauses.Kind.GC, pauseStartMillis, "G1Full");

        assertThat(rules(made.build(2, 10_000 * MILLI))).containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "JFROldObject, 8000, false",
        "JFRCheckpoint, 8000, false",
        "RedefineClasses, 100, false",
        "RedefineClasses, 8000, true",
        "HeapDumper, 100, true"
    })
    void theRecordersOwnOperationsRaiseNothing(String operation, long startMillis, boolean fires) {
        Constructed made = new Constructed();
        pause(made, Pauses.Kind.SAFEPOINT, startMillis, operation);

        assertThat(rules(made.build(2, 10_000 * MILLI))).isEqualTo(fires ? List.of("long-pause") : List.of());
    }

    /** A pause of 800 ms. */
    private static void pause(Constructed made, Pauses.Kind kind, long startMillis, String name) {
        Field field = new Field("name", "Name", Field.Type.TEXT);
        EventTable table = made.table(field)
                .add(startMillis * MILLI, 800 * MILLI, 0, 0)
                .set(field, name)
                .build();
        made.facts().add(new Pauses(kind, table, table.column(field)));
    }

    @Test
    void unrecordedWaitsAreToldOnlyIfVirtualThreadsDoTheWork() {
        assertThat(rules(queries(false, 60, 1000))).isEmpty();
        assertThat(Findings.of(Scope.of(queries(true, 6, 1000))))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.rule()).isEqualTo("unrecorded-waits");
                    assertThat(finding.severity()).isEqualTo(Finding.Severity.INFO);
                    assertThat(finding.detail()).contains("jcmd PID Thread.dump_to_file");
                });
    }

    @Test
    void virtualThreadsThatTakeTurnsGiveAwayTheQueueBeforeThem() {
        assertThat(Findings.of(Scope.of(queries(true, 400, 25))))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.rule()).isEqualTo("unrecorded-waits");
                    assertThat(finding.severity()).isEqualTo(Finding.Severity.WARNING);
                    assertThat(finding.title()).contains("db:5432", "2 at a time", "pool (inferred)");
                });
    }

    /** Each thread reads from a database for 50 ms. One starts after every step. */
    private static Recording queries(boolean virtual, int threads, long stepMillis) {
        Constructed made =
                new Constructed().in("java.net.Socket$SocketInputStream.read", "inn.Rooms.find", "inn.Desk.checkIn");
        List<ThreadInfo> infos = new ArrayList<>(List.of(ThreadInfo.NONE));
        for (int thread = 1; thread <= threads; thread++) {
            long start = thread * stepMillis * MILLI;
            made.waited(Waits.Kind.SOCKET_READ, thread, start, start + 50 * MILLI, "db:5432", 0);
            infos.add(new ThreadInfo("guest-" + thread, thread, 0, virtual, Column.ABSENT, Column.ABSENT));
        }
        Recording plain = made.build(threads, 100_000 * MILLI);
        return new Recording(plain.origin(), plain.span(), infos, List.of(), plain.facts(), List.of());
    }

    @Test
    void traceRulesFireOnLeaksAndFailuresOnly() throws IOException {
        String open =
                "1 1 jcl_java.2 - io_handleOpen(filename=f, access=0x0, sharing=0x0, creation=0x0, attributes=0x0, handle=7)\n";
        assertThat(rules(Recorded.load(TraceLayout.PRINT.write(
                        folder.resolve("bad"), open + "2 1 j9jvmti.122 < PopFrame returning 13"))))
                .containsExactly("unclosed-handle", "jvmti-failure");
        assertThat(
                        rules(
                                Recorded.load(
                                        TraceLayout.PRINT.write(
                                                folder.resolve("good"),
                                                open
                                                        + "2 1 j9jvmti.122 < PopFrame returning 0\n3 1 jcl_java.0 - io_fileDescriptorClose(handle=7)"))))
                .isEmpty();
    }

    @Test
    void aRuleWithoutItsEventsSaysHowToRecordThem() throws IOException {
        Path file = TraceLayout.PRINT.write(folder.resolve("log"), "1 1 j9vm.1 - anything");
        JsonNode finding =
                Cli.row(Cli.json("findings", "--fail-on", "info", file).get("findings"), "rule", "lock-contention");
        assertThat(finding.get("title").asText() + finding.get("detail").asText())
                .contains("not recorded", "-Xtrace:");
    }

    @ParameterizedTest
    @CsvSource({"healthy, warning, 0", "convoy, warning, 1", "convoy, critical, 0", "deadlock, critical, 1"})
    void failOnGivesTheExitStatus(String workload, String severity, int status) {
        Cli result = Cli.run("findings", "--fail-on", severity, Recorded.file(workload));
        assertThat(result.status()).as(result.out()).isEqualTo(status);
    }

    /** The sample's workers pause between requests, in a loop that lies around their call to the pool. */
    @Test
    void aPauseInAWorkersOwnLoopHoldsNoConnection() throws IOException {
        JsonNode first = Cli.json("findings", "--demo").at("/findings/0");
        assertThat(first.get("title").asText()).contains("held by Shop.monthlyReport");
        assertThat(first.get("detail").asText()).doesNotContain("it was Shop.repeat");
    }
}
