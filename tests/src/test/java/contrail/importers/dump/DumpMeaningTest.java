package contrail.importers.dump;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.Recording;
import contrail.model.data.facts.ThreadDump;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who waits for whom in HotSpot's dumps. */
class DumpMeaningTest {
    private static final String PARK = "at jdk.internal.misc.Unsafe.park(java.base@17/Native Method)";
    private static final String WAIT = "at java.lang.Object.wait(java.base@11/Native Method)";
    private static final String WORK = "at shop.Till.pay(Till.java:3)";
    private static final String CLASS_WAIT = "- waiting on the Class initialization monitor for ";

    private final StringBuilder text = new StringBuilder();
    private int lastId;

    @Test
    void aBlockedThreadDoesNotHoldTheLockThatItEnters() throws IOException {
        thread("keeper", "RUNNABLE", WORK, "- locked <0x10> (a shop.Till)");
        thread("buyer", "BLOCKED", WORK, "- waiting to lock <0x10> (a shop.Till)");
        thread("newcomer", "BLOCKED", WORK, "- locked <0x10> (a shop.Till)");
        assertThat(waits()).containsExactly("keeper RUNNING", "buyer BLOCKED by keeper", "newcomer BLOCKED by keeper");
    }

    @Test
    void onlyTheStateSaysWhetherAThreadIsRelocking() throws IOException {
        String relock = "- waiting to re-lock in wait() <0x10> (a shop.Till)";
        thread("keeper", "RUNNABLE", WORK, "- locked <0x10> (a shop.Till)");
        thread(
                "idle",
                "WAITING (on object monitor)",
                WAIT,
                "- waiting on <no object reference available>",
                WORK,
                relock);
        thread(
                "woken",
                "BLOCKED (on object monitor)",
                WAIT,
                "- waiting on <no object reference available>",
                WORK,
                relock);
        assertThat(waits()).containsExactly("keeper RUNNING", "idle WAITING", "woken BLOCKED by keeper");
    }

    @Test
    void theListOfSynchronizersGivesOwners() throws IOException {
        thread("keeper", "RUNNABLE", WORK, "", "Locked ownable synchronizers:", "- <0x10> (a shop.Sync)");
        parked("buyer", "0x10");
        parked("orphan", "0x20");
        assertThat(waits()).containsExactly("keeper RUNNING", "buyer PARKED by keeper", "orphan PARKED");
    }

    @Test
    void theReportOfADeadlockGivesOwnersByAddressEvenAmongNamesakes() throws IOException {
        parked("twin", "0x10");
        parked("twin", "0x20");
        parked("late", "0x20");
        text.append("""
                Found one Java-level deadlock:
                =============================
                "twin":
                  waiting for ownable synchronizer 0x10, (a shop.Sync),
                  which is held by "twin"

                "twin":
                  waiting for ownable synchronizer 0x20, (a shop.Sync),
                  which is held by "twin"

                Java stack information for the threads listed above:
                "twin":
                \tat shop.Till.pay(Till.java:3)
                """);
        List<ThreadDump.Entry> entries = Dumps.entries(Dumps.read(text.toString()));
        assertThat(entries).extracting(ThreadDump.Entry::owner).containsExactly(2, 1, 1);
        assertThat(entries).allMatch(entry -> entry.stack().size() == 2);
    }

    @Test
    void aClassIsInitialisedByTheThreadInItsInitialiser() throws IOException {
        thread("red", "RUNNABLE", "at shop.Red.<clinit>(Red.java:4)", CLASS_WAIT + "shop.Blue");
        thread("blue", "RUNNABLE", "at shop.Blue.<clinit>(Blue.java:4)", CLASS_WAIT + "shop.Red");
        thread("user", "RUNNABLE", WORK, CLASS_WAIT + "shop.Red");
        assertThat(waits()).containsExactly("red WAITING by blue?", "blue WAITING by red?", "user WAITING by red?");
        ThreadDump.Entry user = Dumps.entry(Dumps.read(text.toString()), "user");
        assertThat(user.extras().awaitsClass()).isTrue();
        assertThat(user.lockClass()).isEqualTo("shop.Red");
    }

    @Test
    void aSubclassIsClaimedByTheOnlyThreadThatWaitsForItsSuperclass() throws IOException {
        thread("super", "RUNNABLE", "at shop.Shape.<clinit>(Shape.java:4)", CLASS_WAIT + "shop.Circle");
        thread("sub", "RUNNABLE", WORK, CLASS_WAIT + "shop.Shape");
        assertThat(waits()).containsExactly("super WAITING by sub?", "sub WAITING by super?");
        thread("other", "RUNNABLE", WORK, CLASS_WAIT + "shop.Shape");
        assertThat(waits()).contains("super WAITING");
    }

    @Test
    void anOldJvmCallsAThreadThatWaitsForAClassRunnableInWait() throws IOException {
        thread("user", "RUNNABLE", WORK);
        String user = text.toString().replace("nid=1", "nid=1 in Object.wait()");
        text.setLength(0);
        thread("loader", "RUNNABLE", "at shop.Red.<clinit>(Red.java:4)");
        Recording recording = Dumps.read(user + text);
        assertThat(Dumps.waits(recording)).containsExactly("user WAITING by loader?", "loader RUNNING");
        assertThat(Dumps.entry(recording, "user").lockClass()).isEqualTo("shop.Red");
    }

    @Test
    void aMountedThreadHasItsOwnFramesAndLocks() throws IOException {
        text.append("""
                "carrier" #27 [8740] daemon prio=5 os_prio=0 cpu=2,50ms elapsed=9,71s tid=0x7f8f  [0x7f90]
                   Carrying virtual thread #26
                \tat jdk.internal.vm.Continuation.run(java.base@25/Continuation.java:251)
                   Mounted virtual thread #26
                \tat shop.Till.count(Till.java:30)
                \t- locked <0x10> (a shop.Till)

                """);
        thread("buyer", "BLOCKED", WORK, "- waiting to lock <0x10> (a shop.Till)");
        Recording recording = Dumps.read(text.toString());
        assertThat(Dumps.waits(recording))
                .containsExactly("carrier RUNNING", "virtual #26 RUNNING", "buyer BLOCKED by virtual #26");
        ThreadDump.Entry carrier = Dumps.entry(recording, "carrier");
        ThreadDump.Entry mounted = Dumps.entry(recording, "virtual #26");
        assertThat(carrier.extras().cpuNanos()).isEqualTo(2_500_000);
        assertThat(mounted.extras().carrier()).isEqualTo(carrier.thread());
        assertThat(mounted.stack()).hasToString("[shop.Till.count(Till.java:30)]");
    }

    @Test
    void theLinesBelowADamagedHeadingCountForNoThread() throws IOException {
        thread("keeper", "RUNNABLE", WORK);
        thread("buyer", "BLOCKED", WORK, "- waiting to lock <0x10> (a shop.Till)");
        Recording recording = Dumps.read(text.toString().replace("tid=0x2", ""));
        assertThat(Dumps.waits(recording)).containsExactly("keeper RUNNING");
        assertThat(Dumps.entry(recording, "keeper").lockClass()).isNull();
    }

    private void parked(String name, String lock) {
        thread(name, "WAITING (parking)", PARK, "- parking to wait for  <" + lock + "> (a shop.Sync)", WORK);
    }

    private void thread(String name, String state, String... lines) {
        text.append("\"%s\" #%d prio=5 tid=0x%2$d nid=%2$d\n   java.lang.Thread.State: %s\n\t%s\n\n"
                .formatted(name, ++lastId, state, String.join("\n\t", lines)));
    }

    private List<String> waits() throws IOException {
        return Dumps.waits(Dumps.read(text.toString()));
    }
}
