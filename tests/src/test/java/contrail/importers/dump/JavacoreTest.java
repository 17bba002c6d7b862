package contrail.importers.dump;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class JavacoreTest {
    private static final String JAVACORE = """
            0SECTION       TITLE subcomponent dump routine
            1TIDATETIMEUTC Date: 2026/03/02 at 19:03:%1$d:407 (UTC)
            1TIDATETIME    Date: 2026/03/02 at 14:03:%1$d:407
            1TITIMEZONE    Timezone: UTC-5 (EST)
            1CIJAVAVERSION JRE 21 Linux amd64-64 (build 21.0.2+13)
            1CISTARTTIME   JVM start time: 2026/03/02 at %2$s
            2CIUSERARG               -Xmx2g
            2CIUSERARG               -Dsun.java.command=shop.Server 8080
            0SECTION       THREADS subcomponent dump routine
            1XMCURTHDINFO  Current thread
            3XMTHREADINFO      "main" J9VMThread:0x0100, omrthread_t:0x1, java/lang/Thread:0x2, state:R, prio=5
            3XMJAVALTHREAD            (java/lang/Thread getId:0x1A, isDaemon:false)
            3XMTHREADINFO1            (native thread ID:0xFA1, native priority:0x5, native policy:UNKNOWN, vmstate:R)
            3XMCPUTIME               CPU usage total: %3$s secs, current category="Application"
            4XESTACKTRACE                at shop/Server.main(Server.java:9(Compiled Code))
            1XMTHDINFO     Thread Details
            3XMTHREADINFO      "main" J9VMThread:0x0100, omrthread_t:0x1, java/lang/Thread:0x2, state:R, prio=5
            4XESTACKTRACE                at shop/Server.main(Server.java:9(Compiled Code))
            3XMTHREADINFO      Anonymous native thread
            3XMTHREADINFO1            (native thread ID:0xFA2, native priority: 0x0, native policy:UNKNOWN)
            """;

    @Test
    void theHeaderGivesTheTimeTheVmAndItsArguments() throws IOException {
        Recording recording = Dumps.read(JAVACORE.formatted(10, "09:00:00:000", "1.5"));
        assertThat(Dumps.start(recording)).isEqualTo("2026-03-02T19:03:10.407Z");
        assertThat(recording.origin().vm()).isEqualTo("JRE 21 Linux amd64-64 (build 21.0.2+13)");
        assertThat(recording.origin().jvmArguments()).isEqualTo("-Xmx2g");
        assertThat(recording.origin().mainArguments()).isEqualTo("shop.Server 8080");
        assertThat(recording.threads())
                .containsExactly(
                        ThreadInfo.NONE, new ThreadInfo("main", 26, 4001, false, Column.ABSENT, Column.ABSENT));
        assertThat(Dumps.entry(recording, "main").stack()).hasToString("[shop.Server.main(Server.java:9)]");
    }

    @Test
    void withoutUtcTheZonePlacesTheLocalTime() throws IOException {
        String text = JAVACORE.formatted(10, "09:00:00:000", "1.5").replaceFirst("1TIDATETIMEUTC.*\n", "");
        assertThat(Dumps.start(Dumps.read(text.replace("UTC-5", "UTC+5:30")))).isEqualTo("2026-03-02T08:33:10.407Z");
    }

    @Test
    void javacoresOfOneStartGiveLoad() throws IOException {
        String first = JAVACORE.formatted(10, "09:00:00:000", "1.5");
        assertThat(Dumps.cores(Dumps.read(first + JAVACORE.formatted(20, "09:00:00:000", "6.5")), "main"))
                .containsExactly(0.5);
        assertThat(Dumps.load(first + JAVACORE.formatted(20, "14:03:12:000", "6.5"))
                        .recordings())
                .hasSize(2);
    }

    @Test
    void unmountedThreadsHaveTheirOwnFrames() throws IOException {
        Recording recording =
                Dumps.read(JAVACORE.formatted(10, "09:00:00:000", "1.5").replace("\"main\"", "\"request-1\"") + """
                1XMVTHDINFO    Unmounted Threads
                3XMVTHDINFO        "request-2" J9VMContinuation:0x0200, java/lang/Thread:0x3
                3XMVTHDINFO1             Type: Virtual
                4XESTACKTRACE                at java/lang/VirtualThread.park(VirtualThread.java:596)
                3XMVTHDINFO        "carrier" J9VMContinuation:0x0300, java/lang/Thread:0x4
                3XMVTHDINFO1             Type: Carrier, J9VMThread:0x0100, java/lang/VirtualThread:0x2
                4XESTACKTRACE                at jdk/internal/vm/Continuation.run(Continuation.java:9)
                """);
        assertThat(Dumps.waits(recording)).containsExactly("request-1 RUNNING", "request-2 PARKED", "carrier RUNNING");
        assertThat(Dumps.entries(recording)).allMatch(entry -> entry.stack().size() == 1);
        assertThat(recording.threads()).extracting(ThreadInfo::virtual).containsExactly(false, true, true, false);
        ThreadDump.Entry carrier = Dumps.entry(recording, "carrier");
        assertThat(Dumps.entry(recording, "request-1").extras().carrier()).isEqualTo(carrier.thread());
        assertThat(carrier.extras().cpuNanos()).isEqualTo(1_500_000_000);
    }

    @Test
    void anOldJavacoreHasItsWaitsOnlyInTheLocksSection() throws IOException {
        Recording recording = Dumps.read("""
                0SECTION       LOCKS subcomponent dump routine
                2LKMONINUSE      sys_mon_t:0x01 infl_mon_t: 0x02:
                3LKMONOBJECT       shop/Till@0x0A10/0x0A1C: Flat locked by "keeper" (0x0100), entry count 1
                3LKWAITERQ            Waiting to enter:
                3LKWAITER                "buyer" (0x0200)
                3LKNOTIFYQ            Waiting to be notified:
                3LKWAITNOTIFY            "idle" (0x0300)
                0SECTION       THREADS subcomponent dump routine
                3XMTHREADINFO      "keeper" (TID:0x0100, sys_thread_t:0x1, state:R, native ID:0x11) prio=5
                3XMTHREADINFO      "buyer" (TID:0x0200, sys_thread_t:0x2, state:CW, native ID:0x12) prio=5
                3XMTHREADINFO      "idle" (TID:0x0300, sys_thread_t:0x3, state:CW, native ID:0x13) prio=5
                """);
        assertThat(Dumps.waits(recording)).containsExactly("keeper RUNNING", "buyer BLOCKED by keeper", "idle WAITING");
    }

    @Test
    void aClassLockWithoutAnOwnerIsAWaitForAClass() throws IOException {
        Recording recording = Dumps.read("""
                3XMTHREADINFO      "user" J9VMThread:0x0100, omrthread_t:0x1, java/lang/Thread:0x2, state:CW, prio=5
                3XMTHREADBLOCK     Waiting on: java/lang/J9VMInternals$ClassInitializationLock@0x10 Owned by: <unowned>
                4XESTACKTRACE                at shop/Till.pay(Till.java:4)
                """);
        assertThat(Dumps.waits(recording)).containsExactly("user WAITING");
        assertThat(Dumps.entry(recording, "user").extras().awaitsClass()).isTrue();
    }

    @Test
    void aJavacoreFromEndToEndReadsAsOneWithOtherOutputAroundIt() throws IOException {
        String bare = JAVACORE.formatted(10, "09:00:00:000", "1.5") + "NULL           ------ END OF DUMP ------\n";
        Recording alone = Dumps.read(bare);
        Recording surrounded = Dumps.read("$ cat javacore.txt\n" + bare + "$ exit\n");
        assertThat(alone.threads()).hasSize(2).isEqualTo(surrounded.threads());
        assertThat(Dumps.start(alone)).isEqualTo(Dumps.start(surrounded));
    }
}
