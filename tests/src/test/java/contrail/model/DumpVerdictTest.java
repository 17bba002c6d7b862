package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.JstackSeries;
import contrail.fixtures.Recorded;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verdicts on dumps in which no one thread is stuck, or no holder is named. */
class DumpVerdictTest {
    private static final String PARK = "jdk.internal.misc.Unsafe.park:1";
    private static final String WORKER = "java.util.concurrent.ThreadPoolExecutor.runWorker:1";
    private static final String TASK = "java.util.concurrent.FutureTask.run:1";
    private static final String READ = "java.net.SocketInputStream.socketRead0:1";
    private static final String REQUEST = "javax.servlet.http.HttpServlet.service:1";

    private final JstackSeries series = new JstackSeries();

    @TempDir
    Path folder;

    @Test
    void aQueueThatStandsIsAStallAlthoughItsThreadsChange() throws IOException {
        for (int dump = 0; dump < 3; dump++) {
            series.dump()
                    .thread("writer", JstackSeries.RUNNABLE, 5, READ, "inn.Log.flush:9", JstackSeries.holds("Log"));
            for (int guest = 0; guest < 4; guest++) {
                series.thread(
                        "guest-" + (4 * dump + guest),
                        JstackSeries.BLOCKED,
                        5,
                        "inn.Log.add:3",
                        JstackSeries.wants("Log"));
            }
        }

        Finding first = findings().getFirst();
        assertThat(first.rule()).isEqualTo("lock-contention");
        assertThat(first.title()).contains("12 guest threads waited 80.0 s in all (inferred)", "held by writer");
        assertThat(first.detail()).contains("3 of 3 dumps", "up to 4 threads", "None stood still");
    }

    @Test
    void requestsThatDumpsCatchInPassingRaiseNothing() throws IOException {
        for (int dump = 0; dump < 3; dump++) {
            series.dump();
            for (int guest = 0; guest < 2; guest++) {
                series.thread(
                        "guest-" + (2 * dump + guest), JstackSeries.RUNNABLE, 5, READ, "inn.Rooms.find:3", REQUEST);
            }
        }

        assertThat(findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, Printer.print", "2, not known"})
    void futuresAreBlamedOnAFullExecutorOnlyIfThereIsJustOne(int executors, String holder) throws IOException {
        guestsIn(
                "java.util.concurrent.FutureTask.awaitDone:1",
                "java.util.concurrent.FutureTask.get:1",
                "inn.Desk.invoice:3");
        for (String pool : List.of("printer", "mailer").subList(0, executors)) {
            series.thread(pool + "-1", JstackSeries.RUNNABLE, 5, READ, "inn.Printer.print:5", TASK, WORKER);
            series.thread(pool + "-2", JstackSeries.RUNNABLE, 5, READ, "inn.Printer.print:5", TASK, WORKER);
        }
        series.thread("spare-1", JstackSeries.RUNNABLE, 5, READ, "inn.Backup.copy:5", TASK, WORKER)
                .idle("spare-2");

        assertThat(findings().getFirst().title()).contains("Desk.invoice", holder);
    }

    @Test
    void aFullQueueIsBlamedOnTheThreadInItsClass() throws IOException {
        guestsIn(
                "java.util.concurrent.locks.AbstractQueuedSynchronizer$ConditionObject.await:1",
                "java.util.concurrent.ArrayBlockingQueue.put:1",
                "inn.Outbox.add:3");
        series.thread("sender", JstackSeries.RUNNABLE, 5, READ, "inn.Mail.send:8", "inn.OutboxDrain.run:5");

        assertThat(findings().getFirst().title()).contains("room in a full queue", "sender", "Mail.send", "(inferred)");
    }

    @ParameterizedTest
    @CsvSource({"inn.Hotel.reload:9, held by other", "inn.Hotel.main:9, not known"})
    void aLockIsBlamedOnTheOneThreadInItsClassUnlessThatIsMain(String frame, String holder) throws IOException {
        guestsIn(
                "java.util.concurrent.locks.ReentrantLock$Sync.lock:1",
                "java.util.concurrent.locks.ReentrantLock.lock:1",
                "inn.Hotel.book:3");
        series.thread("other", JstackSeries.RUNNABLE, 5, "inn.Rates.sum:8", frame);

        assertThat(findings().getFirst().title()).contains("a lock of Hotel", holder);
    }

    private void guestsIn(String mechanism, String waitsIn, String site) {
        series.dump();
        for (int guest = 0; guest < 8; guest++) {
            series.thread("guest-" + guest, JstackSeries.PARKED, 5, PARK, mechanism, waitsIn, site, REQUEST);
        }
    }

    private List<Finding> findings() throws IOException {
        return Findings.of(Scope.of(Recorded.load(series.write(folder)))).stream()
                .filter(Finding::recorded)
                .toList();
    }
}
