package contrail.model;

import static contrail.fixtures.Constructed.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.TraceLayout;
import contrail.importers.meaning.PauseTables;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Waits;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.StallKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stalls in a trace, in a thread dump, and around a pause of the VM. */
class StallSourcesTest {
    private static final String BORROWER = """
        "%s" #%d prio=5 tid=0x0%2$d nid=0x%2$d waiting on condition
           java.lang.Thread.State: WAITING (parking)
        \tat jdk.internal.misc.Unsafe.park(java.base@25/Native Method)
        \t- parking to wait for  <0x0000000000000010> (a java.util.concurrent.Semaphore$NonfairSync)
        \tat java.util.concurrent.locks.LockSupport.park(java.base@25/LockSupport.java:223)
        \tat java.util.concurrent.locks.AbstractQueuedSynchronizer.acquire(java.base@25/AbstractQueuedSynchronizer.java:790)
        \tat java.util.concurrent.Semaphore.acquire(java.base@25/Semaphore.java:318)
        \tat inn.Depot.lend(Depot.java:12)
        \tat inn.Store.query(Store.java:20)
        \tat inn.Rooms.find(Rooms.java:8)
        """;
    private static final String HOLDER = """
        "worker-4" #24 prio=5 tid=0x024 nid=0x24 runnable
           java.lang.Thread.State: RUNNABLE
        \tat sun.nio.ch.SocketDispatcher.read0(java.base@25/Native Method)
        \tat sun.nio.ch.NioSocketImpl.read(java.base@25/NioSocketImpl.java:354)
        \tat java.net.Socket$SocketInputStream.read(java.base@25/Socket.java:974)
        \tat inn.Link.receive(Link.java:40)
        \tat inn.Store.query(Store.java:22)
        \tat inn.Accounts.yearlyReport(Accounts.java:31)
        """;
    private static final String IDLER = """
        "worker-5" #25 prio=5 tid=0x025 nid=0x25 waiting on condition
           java.lang.Thread.State: WAITING (parking)
        \tat jdk.internal.misc.Unsafe.park(java.base@25/Native Method)
        \tat java.util.concurrent.LinkedBlockingQueue.take(java.base@25/LinkedBlockingQueue.java:435)
        \tat java.util.concurrent.ThreadPoolExecutor.getTask(java.base@25/ThreadPoolExecutor.java:1016)
        """;
    private static final String WORKER = """
        \tat java.util.concurrent.ThreadPoolExecutor.runWorker(java.base@25/ThreadPoolExecutor.java:1090)
        \tat java.lang.Thread.run(java.base@25/Thread.java:1474)

        """;

    @TempDir
    Path folder;

    @Test
    void tracedCallsGiveThePlaceAndTheHolder() throws IOException {
        Path trace = TraceLayout.FORMATTER.write(folder.resolve("inn.fmt"), """
        1000 1 mt.0 > inn/Clerk.audit()V bytecode method, this = 0x10
        1010 1 mt.0 > java/lang/Thread.sleep(J)V bytecode method, this = 0x10
        1100 2 mt.0 > inn/Desk.checkIn()V bytecode method, this = 0x20
        1105 2 mt.0 > inn/Register.sign()V bytecode method, this = 0x30
        1110 2 j9vm.258 > objectMonitorEnterBlocking
        2010 1 mt.6 < java/lang/Thread.sleep(J)V bytecode method
        2011 1 j9vm.111 > objectMonitorExit (obj=0000000000000030)
        2012 2 j9vm.265 < objectMonitorEnterBlocking -- result = 0000000000000030
        2015 1 mt.6 < inn/Clerk.audit()V bytecode method
        2020 2 mt.6 < inn/Register.sign()V bytecode method
        2030 2 mt.6 < inn/Desk.checkIn()V bytecode method
        """);

        JsonNode stall = Cli.row(Cli.json("stalls", trace).get("stalls"), "kind", "monitor");

        assertThat(stall.get("site").asText()).isEqualTo("inn.Register.sign");
        assertThat(stall.get("stalledNanos").asLong()).isEqualTo(902 * MILLI);
        assertThat(stall.at("/causes/0/doing").asText()).isEqualTo("sleeping");
        assertThat(stall.at("/causes/0/site").asText()).isEqualTo("inn.Clerk.audit");
    }

    @Test
    void aDumpShowsAPoolBehindItsOneHolder() throws IOException {
        JsonNode stalls = stallsOfDump();

        JsonNode pool = Cli.row(stalls, "kind", "pool");
        assertThat(pool.get("site").asText()).isEqualTo("inn.Depot.lend");
        assertThat(pool.get("threads").asInt()).isEqualTo(3);
        assertThat(pool.get("stalledNanos").isNull())
                .as("one dump gives no length")
                .isTrue();
        assertThat(pool.at("/causes/0/thread").asText()).isEqualTo("worker-4");
        assertThat(pool.at("/causes/0/stack").toString()).contains("inn.Accounts.yearlyReport");
        assertThat(pool.at("/causes/0/inferred").asBoolean()).isTrue();
        assertThat(stalls.toString()).doesNotContain("getTask");
    }

    @Test
    void aDumpNamesTheCallerThatSetsTheHolderApart() throws IOException {
        JsonNode pool = Cli.row(stallsOfDump(), "kind", "pool");

        assertThat(pool.at("/causes/0/site").asText()).isEqualTo("inn.Accounts.yearlyReport");
    }

    @Test
    void waitingInsideAPauseIsThePauses() {
        Constructed constructed = new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 1000 * MILLI, 2000 * MILLI, "inn.Register", 3)
                .waited(Waits.Kind.MONITOR_ENTER, 2, 1290 * MILLI, 1910 * MILLI, "inn.Register", 3);
        PauseTables pauses = new PauseTables(constructed.symbols());
        pauses.add(Pauses.Kind.GC, 1300 * MILLI, 1900 * MILLI, "G1Full");
        pauses.addTo(constructed.facts());

        List<Stall> stalls =
                Stalls.of(Scope.of(constructed.build(3, 3000 * MILLI))).all();

        assertThat(stalls).extracting(Stall::kind).containsExactly(StallKind.PAUSE, StallKind.MONITOR);
        assertThat(stalls.getFirst().stalledNanos()).isGreaterThanOrEqualTo(2 * 600 * MILLI);
        assertThat(stalls.getLast().stalledNanos()).isEqualTo((400 + 20) * MILLI);
    }

    private JsonNode stallsOfDump() throws IOException {
        String borrowers = IntStream.rangeClosed(1, 3)
                .mapToObj(i -> BORROWER.formatted("worker-" + i, 20 + i) + WORKER)
                .collect(Collectors.joining());
        Path dump = Files.writeString(folder.resolve("jstack.txt"), borrowers + HOLDER + WORKER + IDLER + WORKER);
        return Cli.json("stalls", dump).get("stalls");
    }
}
