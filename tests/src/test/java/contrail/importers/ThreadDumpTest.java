package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.table.EventTable;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.wording.LockWording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Thread dumps as files of their own. */
class ThreadDumpTest {
    @TempDir
    Path folder;

    @Test
    void aJstackTextGivesTheSameDeadlockAsTheRecording() throws IOException {
        EventTable dumps = Recorded.of("deadlock").tables().stream()
                .filter(table -> table.type().name().equals("jdk.ThreadDump"))
                .findFirst()
                .orElseThrow();
        Path text = Files.writeString(
                folder.resolve("jstack.txt"),
                "$ jstack 4711\r\n" + dumps.text("result", dumps.size() - 1).replace("\n", "\r\n"));
        JsonNode deadlock = Cli.json("locks", text).at("/deadlocks/0");
        assertThat(deadlock.get("threads").valueStream().map(JsonNode::asText))
                .containsExactlyInAnyOrder("left", "right");
        assertThat(deadlock.get("stuckBehind")).hasToString("[\"bystander\"]");
    }

    @Test
    void aThreadInsideWaitDoesNotHoldItsMonitor() throws IOException {
        Path text = Files.writeString(folder.resolve("jstack.txt"), """
                "holder" #21 prio=5 tid=0x01 nid=0x2 runnable
                   java.lang.Thread.State: RUNNABLE
                \t- locked <0x0000000000000010> (a shop.Cart)
                "waiter" #20 prio=5 tid=0x01 nid=0x1 in Object.wait()
                   java.lang.Thread.State: WAITING (on object monitor)
                \tat java.lang.Object.wait(java.base@17/Native Method)
                \t- waiting on <no object reference available>
                \tat shop.Cart.await(Cart.java:3)
                \t- locked <0x0000000000000010> (a shop.Cart)
                "blocked" #22 prio=5 tid=0x01 nid=0x3 waiting for monitor entry
                   java.lang.Thread.State: BLOCKED (on object monitor)
                \t- waiting to lock <0x0000000000000010> (a shop.Cart)
                """);
        assertThat(Cli.json("locks", text).get("waitingInDump"))
                .hasToString("[{\"waiter\":\"blocked\",\"holder\":\"holder\",\"monitorClass\":\"shop.Cart\"}]");
    }

    @Test
    void aJavacoresThreadSectionGivesItsDeadlock() throws IOException {
        String thread = """
                3XMTHREADINFO      "%s" J9VMThread:0x0000000000%s00, omrthread_t:0x01, java/lang/Thread:0x02, state:P, prio=5
                3XMTHREADBLOCK     Parked on: java/util/concurrent/locks/ReentrantLock$NonfairSync@0x00000000FFF%s Owned by: "%s" (J9VMThread:0x03, java/lang/Thread:0x04)
                4XESTACKTRACE                at shop/Bank.move(Bank.java:41(Compiled Code))
                """;
        Recording recording = Recorded.load(Files.writeString(
                folder.resolve("javacore.txt"),
                "0SECTION       THREADS subcomponent dump routine\n" + thread.formatted("a", "A1", "10", "b")
                        + thread.formatted("b", "B1", "20", "a")));
        Deadlock deadlock = Deadlock.of(Scope.of(recording)).getFirst();
        assertThat(LockWording.sentence(deadlock, recording)).isEqualTo("Deadlock: a and b wait for each other");
        assertThat(deadlock.members().getFirst().stack()).hasToString("[shop.Bank.move(Bank.java:41)]");
    }
}
