package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Golden;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.model.rules.Status;
import contrail.model.threads.spans.Lanes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Causes that no recorded wait shows, and whether they had ended. */
class UnrecordedCausesTest {
    private static final String HEAD = "%s\nFull thread dump OpenJDK 64-Bit Server VM (21.0.4+7 mixed mode):\n\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "faults/spin.tar, busy-thread, metrics-pump spun in Cases.pump, ONGOING",
        "faults/socket-no-timeout.tar, unfinished-wait, Cases.nightlyQuery, ONGOING",
        "faults/thread-leak.tar, thread-growth, HttpClient-*-SelectorManager, ONGOING",
        "faults/ongoing.jfr, slow-io, ReportStatement.executeQuery, ONGOING",
        "faults/code-cache.jfr, full-gc, The code cache caused them, ONGOING",
        "faults/safepoint-loop.jfr, long-pause, a loop on audit, OVER",
        "faults/safepoint-latency.jfr, long-pause, They waited for a loop on audit, ONGOING",
        "faults/silent-pool.jfr, silent-threads, clerk threads hung, ONGOING",
        "faults/select-spin.jfr, busy-thread, io-loop spun in Kinds.pollSockets, ONGOING",
        "faults/select-spin.tar, busy-thread, io-loop spun in Kinds.pollSockets, ONGOING",
        "faults/pinned-initialiser.jfr, stalled-work, Tariffs.<clinit>, OVER",
        "hotspot/spring-basket.jfr, many-round-trips, the H2 database, OVER",
        "hotspot/spring-address.jfr, busy-thread, regular expression, OVER",
        "hotspot/vertx-refund.jfr, connection-leak, NumberFormatException, ONGOING",
        "hotspot/netty-receipt.jfr, thread-died, receipt-writer, ONGOING",
        "hotspot/spring-dbcp-endpoint.jfr, pool-wait, Jetty workers, OVER"
    })
    void theFirstFindingNamesTheMechanismAndWhetherItEnded(String file, String rule, String words, Status status) {
        Finding first = Golden.findings(Golden.FOLDER.resolve(file + ".xz")).getFirst();
        assertThat(first.rule()).isEqualTo(rule);
        assertThat(first.title()).contains(words);
        assertThat(first.status()).isEqualTo(status);
        assertThat(first.title() + first.explanation()).containsOnlyOnce(status.sentence());
    }

    @Test
    void aShutdownHookThatNeedsALockHangsTheExit() {
        assertThat(Golden.findings(Golden.fault("shutdown-hook.txt")).getFirst().title())
                .contains("flusher", "held by main", "shutdown hooks");
    }

    @ParameterizedTest
    @CsvSource({
        "out-of-memory.javacore, 'ran out of memory (Java heap space) in Known.remember, on main. The heap had 47.6 MiB of 48.0 MiB'",
        "javacore-gpf.txt, 'libthumbs.so) in Thumbs.scale'"
    })
    void aJavacoreSaysWhyItWasWritten(String file, String words) {
        Finding first = Golden.findings(Golden.fault(file)).getFirst();
        assertThat(first.severity()).isEqualTo(Finding.Severity.CRITICAL);
        assertThat(first.title()).contains(words);
    }

    @Test
    void aHangIsDrawnUpToTheEnd() {
        Recording recording = Golden.recordings(Golden.fault("ongoing.jfr")).getFirst();
        long end = recording.span().endNanos();
        TimeRange lastSecond = new TimeRange(end - 1_000_000_000, end);
        assertThat(Scope.of(recording)
                        .threadIds()
                        .filter(thread ->
                                Lanes.of(recording).lane(thread).stalledNanos(lastSecond) == lastSecond.lengthNanos()))
                .hasSize(10);
    }

    @Test
    void aSelectionThatEndsInsideAnIncidentDoesNotCallItOver() {
        Finding whole = Golden.findings(Golden.FOLDER.resolve("hotspot/spring-dbcp-endpoint.jfr.xz"))
                .getFirst();
        TimeRange window = whole.evidence().range();
        Recording recording = whole.evidence().recording();
        Scope part = Scope.of(recording)
                .with(new TimeRange(recording.span().startNanos(), window.startNanos() + window.lengthNanos() / 2));
        assertThat(Findings.of(part).getFirst().status()).isEqualTo(Status.UNKNOWN);
    }

    @Test
    void twoUnrelatedFaultsAreTwoFindings() {
        assertThat(Golden.findings(Golden.FOLDER.resolve("hotspot/spring-reminder.jfr.xz")))
                .filteredOn(finding -> finding.severity() == Finding.Severity.WARNING)
                .extracting(Finding::title)
                .satisfiesExactly(
                        title -> assertThat(title).contains("remindCustomer"),
                        title -> assertThat(title).contains("planNextDebit"));
    }

    @Test
    void aReaderThatWaitsForATaskHoldsUpTheWriter() throws IOException {
        String park =
                "jdk.internal.misc.Unsafe.park(Native Method)\n\t- parking to wait for  <0x%s> (a java.util.concurrent.%s)";
        String onLock = park.formatted("0000000000000a10", "locks.ReentrantReadWriteLock$FairSync");
        String lock = "java.util.concurrent.locks.ReentrantReadWriteLock$%sLock.lock(ReentrantReadWriteLock.java:9)";
        List<Finding> findings = findings(HEAD.formatted("2026-05-04 10:00:00")
                + thread(
                        "main",
                        1,
                        1,
                        9,
                        "WAITING (parking)",
                        onLock,
                        lock.formatted("Write"),
                        "inn.Bus.subscribe(Bus.java:12)")
                + thread(
                        "bus",
                        2,
                        1,
                        9,
                        "WAITING (parking)",
                        onLock,
                        lock.formatted("Read"),
                        "inn.Bus.deliver(Bus.java:30)")
                + thread(
                        "bus",
                        3,
                        1,
                        9,
                        "WAITING (parking)",
                        park.formatted("0000000000000b10", "CompletableFuture$Signaller"),
                        "java.util.concurrent.CompletableFuture.get(CompletableFuture.java:9)",
                        "inn.Desk.ask(Desk.java:7)",
                        "inn.Bus.deliver(Bus.java:34)",
                        "inn.Bus.onText(Bus.java:50)")
                + thread(
                        "bus",
                        4,
                        1,
                        9,
                        "WAITING (parking)",
                        park.formatted("0000000000000c10", "SynchronousQueue"),
                        "java.util.concurrent.ThreadPoolExecutor.getTask(ThreadPoolExecutor.java:9)"));
        assertThat(findings.getFirst().severity()).isEqualTo(Finding.Severity.WARNING);
        assertThat(findings.getFirst().title()).contains("main", "bus #3", "Desk.ask", "blocking each other");
        assertThat(findings.getFirst().detail()).contains("Inferred").doesNotContain("Recorded");
        assertThat(findings).allMatch(Finding::recorded);
    }

    @ParameterizedTest
    @CsvSource({"58000, 1", "3000, 0"})
    void oneDumpShowsASpinIfTheThreadHasRunAllItsLife(int cpuMillis, int warnings) throws IOException {
        assertThat(findings(HEAD.formatted("2026-05-04 10:00:00")
                        + thread("feed", 1, cpuMillis, 60, "RUNNABLE", "inn.Feed.run(Feed.java:8)")))
                .filteredOn(finding -> finding.title().contains("feed spun in Feed.run"))
                .hasSize(warnings);
    }

    @ParameterizedTest
    @CsvSource({"9000, 1", "1200, 0"})
    void dumpsShowACollectorThatTakesTheMachine(int laterCpuMillis, int warnings) throws IOException {
        String collector =
                "\"GC Thread#0\" os_prio=0 cpu=%d.00ms elapsed=%d.00s tid=0x00007f0000000900 nid=900 runnable\n\n";
        String[] stack = {"java.lang.Thread.sleep(Native Method)", "inn.Main.main(Main.java:8)"};
        List<Finding> findings = findings(HEAD.formatted("2026-05-04 10:00:00")
                + thread("main", 1, 500, 60, "TIMED_WAITING (sleeping)", stack)
                + collector.formatted(1000, 60)
                + HEAD.formatted("2026-05-04 10:00:10")
                + thread("main", 1, 600, 70, "TIMED_WAITING (sleeping)", stack)
                + collector.formatted(laterCpuMillis, 70));
        assertThat(findings)
                .filteredOn(finding -> finding.title().contains("collector's threads used 80% of a core"))
                .hasSize(warnings);
        assertThat(findings).hasSize(warnings);
    }

    private static String thread(String name, int id, int cpuMillis, int ageSeconds, String state, String... frames) {
        return "\"%s\" #%d prio=5 os_prio=0 cpu=%d.00ms elapsed=%d.00s tid=0x00007f000000000%d nid=%d runnable  [0x00007f0000001000]\n"
                        .formatted(name, id, cpuMillis, ageSeconds, id, id)
                + "   java.lang.Thread.State: " + state + "\n\tat " + String.join("\n\tat ", frames)
                + "\n\tat java.lang.Thread.run(Thread.java:1583)\n\n";
    }

    private List<Finding> findings(String dump) throws IOException {
        return Golden.findings(Files.writeString(folder.resolve("dump.txt"), dump));
    }

    @Test
    void aPoolWhoseWorkStopsIsNeitherAHangNorAnAllClear() {
        List<Finding> findings = Golden.findings(Golden.fault("quiet-pool.jfr"));
        assertThat(findings).allMatch(finding -> finding.severity() == Finding.Severity.INFO);
        assertThat(findings)
                .anyMatch(finding -> finding.title().contains("Either their work stopped coming, or they hang"));
    }
}
