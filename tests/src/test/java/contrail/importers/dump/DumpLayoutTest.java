package contrail.importers.dump;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.data.facts.ThreadDump;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DumpLayoutTest {
    private static final List<Scripted> RING = List.of(
            new Scripted(1, "left", List.of("pay", "run"), 2), new Scripted(2, "right", List.of("pay", "run"), 1));

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void eachLayoutGivesItsDeadlockAndItsTextAmidOtherOutput(WrittenAs layout) throws IOException {
        String after = "\n\njava.io.IOException: closed\n\tat shop.Log.flush(Log.java:3)\n";
        Recording recording = Dumps.read(("\uFEFF$ take-dump\n" + layout.text(RING) + after).replace("\n", "\r\n"));
        assertThat(Dumps.waits(recording)).containsExactly("left BLOCKED by right", "right BLOCKED by left");
        ThreadDump.Entry right = Dumps.entry(recording, "right");
        assertThat(right.lockClass()).isEqualTo("shop.Till");
        assertThat(right.stack())
                .hasSize(2)
                .isSameAs(Dumps.entry(recording, "left").stack());
        assertThat(right.extras().heading()).contains("\"right\"");
        assertThat(right.extras().lines())
                .anyMatch(line -> line.contains("pay"))
                .noneMatch(line -> line.contains("flush"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Thread.print", "ThreadInfo", "TEXT_PLAIN", "JSON"})
    void whatThisJvmWritesIsRead(String layout) throws Exception {
        Thread waiter = new Thread(
                () -> {
                    synchronized (RING) {
                        RING.notifyAll();
                    }
                },
                "layout \"waiter\"\nof " + layout);
        String text;
        synchronized (RING) {
            waiter.start();
            while (waiter.getState() != Thread.State.BLOCKED) {
                Thread.sleep(1);
            }
            text = dumpOfThisJvm(layout);
        }
        waiter.join();
        Recording recording = Dumps.read(text);
        assertThat(recording.facts().dumps()).hasSize(1);
        assertThat(Dumps.waits(recording))
                .contains(waiter.getName() + " BLOCKED by "
                        + Thread.currentThread().getName());
        ThreadDump.Entry entry = Dumps.entry(recording, waiter.getName());
        assertThat(recording.threads().get(entry.thread()).javaId()).isEqualTo(waiter.threadId());
        assertThat(entry.stack().getFirst().method().className()).isEqualTo(DumpLayoutTest.class.getName());
        assertThat(entry.stack().getLast().method().qualifiedName()).isEqualTo("java.lang.Thread.run");
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            4711
            2026-03-02T14:03:10.5Z
            21.0.2+13

            #30 "" virtual
                  java.base/java.lang.VirtualThread.park(VirtualThread.java:582)
                  shop.Cart.await(Cart.java:3)
                  java.base/java.lang.VirtualThread.run(VirtualThread.java:309)
            """, """
            {"threadDump": {"processId": "4711", "time": "2026-03-02T14:03:10.5Z", "runtimeVersion": "21.0.2+13",
              "threadContainers": [{"container": "<root>", "parent": null, "threads": [{"tid": "30", "name": "", "stack": [
                "java.base\\/java.lang.VirtualThread.park(VirtualThread.java:582)",
                "shop.Cart.await(Cart.java:3)",
                "java.base\\/java.lang.VirtualThread.run(VirtualThread.java:309)"]}], "threadCount": "1"}]}}
            """})
    void theFilesOfJdk21HaveOnlyStacksAndSaySo(String text) throws IOException {
        Recording recording = Dumps.read(text);
        assertThat(Dumps.waits(recording)).containsExactly("virtual #30 PARKED");
        assertThat(Dumps.start(recording)).isEqualTo("2026-03-02T14:03:10.5Z");
        assertThat(recording.origin().vm()).isEqualTo("Java 21.0.2+13");
        assertThat(recording.origin().notes()).singleElement().asString().contains("no states and no locks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            #1 "keeper" RUNNABLE 2026-03-02T14:03:10.5Z
                at shop.Till.count(Till.java:3)

            #2 "buyer" WAITING 2026-03-02T14:03:10.5Z
                at java.base/jdk.internal.misc.Unsafe.park(Native Method)
                - parking to wait for <java.util.concurrent.locks.ReentrantLock$NonfairSync@5e>, owner #1
            """, """
            {"threadDump": {"threadContainers": [{"threads": [
              {"tid": 1, "name": "keeper", "state": "RUNNABLE", "stack": ["shop.Till.count(Till.java:3)"]},
              {"tid": 2, "name": "buyer", "state": "WAITING", "stack": ["java.base/jdk.internal.misc.Unsafe.park(Native Method)"],
               "parkBlocker": {"object": "java.util.concurrent.locks.ReentrantLock$NonfairSync@5e", "owner": 1}}]}]}}
            """})
    void laterFilesNameTheOwnerOfASynchronizer(String text) throws IOException {
        assertThat(Dumps.waits(Dumps.read(text))).containsExactly("keeper RUNNING", "buyer PARKED by keeper");
    }

    @ParameterizedTest
    @EnumSource(names = {"ACTUATOR_JSON", "VISUALVM"})
    void responsesWithTheirHeadersAreASeries(WrittenAs layout) throws IOException {
        String response = "HTTP/1.1 200 \r\nDate: Mon, 02 Mar 2026 14:03:%d GMT\r\n\r\n" + layout.text(RING);
        Recording recording = Dumps.read(response.formatted(10) + response.formatted(40));
        assertThat(Dumps.start(recording)).isEqualTo("2026-03-02T14:03:10Z");
        assertThat(recording.span().lengthNanos()).isEqualTo(30_000_000_000L);
        assertThat(recording.threads()).hasSize(3);
    }

    @Test
    void cutJsonKeepsItsFirstThreadsAndSaysSo() throws IOException {
        String text = WrittenAs.ACTUATOR_JSON.text(RING);
        Recording recording = Dumps.read(text.substring(0, text.length() - 20));
        assertThat(Dumps.waits(recording)).containsExactly("left BLOCKED");
        assertThat(recording.problems()).singleElement().asString().contains("cut short");
    }

    @Test
    void theCoroutinesAfterIntelliJsThreadsAreNoPartOfTheLast() throws IOException {
        Recording recording = Dumps.read(WrittenAs.INTELLIJ.text(RING) + """

                ---------- Coroutine dump ----------

                - BlockingCoroutine{Active}@1f, state: SUSPENDED [BlockingEventLoop]
                \tat shop.Flow.collect(Flow.kt:3)
                """);
        assertThat(Dumps.entry(recording, "right").extras().lines()).hasSize(4);
    }

    @Test
    void theFramesOfJhsdbAreRead() throws IOException {
        Recording recording = Dumps.read("""
                "main" #1 prio=5 tid=0x00007f01 nid=0x1f runnable [0x00007f02]
                   java.lang.Thread.State: RUNNABLE
                   JavaThread state: _thread_in_java
                 - shop.Till.pay(int, long) @bci=4, line=12 (Interpreted frame)
                """);
        assertThat(Dumps.entry(recording, "main").stack()).hasToString("[shop.Till.pay(Till.java:12)]");
    }

    @Test
    void theDumpsInAFlightRecordingKeepTheirTextAndCpuTime() {
        ThreadDump.Extras left = Dumps.entry(Recorded.of("deadlock"), "left").extras();
        assertThat(left.heading()).startsWith("\"left\" #");
        assertThat(left.lines())
                .anyMatch(line -> line.startsWith("\t- waiting to lock") || line.startsWith("\t- parking"));
        assertThat(left.cpuNanos()).isPositive();
    }

    private String dumpOfThisJvm(String layout) throws Exception {
        if (layout.equals("Thread.print")) {
            ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
            Object[] options = {new String[] {"-l"}};
            return (String) ManagementFactory.getPlatformMBeanServer()
                    .invoke(commands, "threadPrint", options, new String[] {String[].class.getName()});
        } else if (layout.equals("ThreadInfo")) {
            return Stream.of(ManagementFactory.getThreadMXBean().dumpAllThreads(true, true))
                    .map(Object::toString)
                    .collect(Collectors.joining());
        }
        Path file = folder.resolve("threads");
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.valueOf(layout));
        return Files.readString(file);
    }
}
