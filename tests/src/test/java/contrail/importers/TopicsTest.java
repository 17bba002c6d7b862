package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import contrail.fixtures.Recorded;
import contrail.fixtures.WrittenRecording;
import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What events mean, on recordings that hold only the events in question. */
class TopicsTest {
    private static final long MILLI = 1_000_000;

    @TempDir
    Path folder;

    private final WrittenRecording written = new WrittenRecording();

    private Recording load() throws IOException {
        return Recorded.load(written.write(folder.resolve("written.jfr")));
    }

    private static List<Long> values(Column column) {
        return IntStream.range(0, column.size()).mapToObj(column::get).toList();
    }

    @Test
    void datadogsSamplersReplaceTheSparserOnesAndAreWeighted() throws IOException {
        written.event(
                        "datadog.DatadogProfilerConfig",
                        0,
                        0,
                        Map.of("cpuInterval", 10 * MILLI, "wallInterval", 50 * MILLI))
                .event("jdk.ExecutionSample", 1, 0, Map.of())
                .event("datadog.ExecutionSample", 1, 0, Map.of("weight", 3L))
                .event("datadog.ExecutionSample", 2, 0, Map.of("weight", 0L))
                .event("datadog.MethodSample", 1, 0, Map.of("weight", 2L, "state", "MONITOR_WAIT"))
                .event("datadog.MethodSample", 2, 0, Map.of("weight", 1L, "state", "UNKNOWN"))
                .event("datadog.ObjectSample", 1, 0, Map.of("size", 100L, "weight", 2.5f));
        Facts facts = load().facts();
        assertThat(facts.samples())
                .extracting(Samples::kind, samples -> values(samples.weight()), Samples::periodNanos)
                .containsExactlyInAnyOrder(
                        tuple(Samples.Kind.CPU, List.of(3L, 1L), 10 * MILLI),
                        tuple(Samples.Kind.WALL, List.of(2L, 1L), 50 * MILLI),
                        tuple(Samples.Kind.ALLOCATION, List.of(250L), 0L));
        assertThat(values(facts.samples(Samples.Kind.WALL).getFirst().state()))
                .containsExactly((long) ThreadState.BLOCKED.ordinal(), (long) ThreadState.UNKNOWN.ordinal());
    }

    @Test
    void cpuTimeSamplesAreWeightedByTheirPeriodAndFailedOnesDropped() throws IOException {
        written.event("jdk.CPUTimeSample", 1, 0, Map.of("failed", false, "samplingPeriod", 10 * MILLI))
                .event("jdk.CPUTimeSample", 2, 0, Map.of("failed", true, "samplingPeriod", MILLI))
                .event("jdk.CPUTimeSample", 3, 0, Map.of("failed", false, "samplingPeriod", 30 * MILLI));
        Samples cpu = load().facts().samples(Samples.Kind.CPU).getFirst();
        assertThat(values(cpu.weight())).containsExactly(1L, 3L);
        assertThat(cpu.periodNanos()).isEqualTo(10 * MILLI);
    }

    private void deadlocked(long thread, long owner, String ownersFrame) {
        written.event(
                "datadog.DeadlockedThread",
                5,
                0,
                Map.of(
                        "id",
                        1L,
                        "threadId",
                        thread,
                        "threadName",
                        "t" + thread,
                        "lockOwnerThreadId",
                        owner,
                        "lockOwnerThreadName",
                        "t" + owner,
                        "lockName",
                        "shop.Account@" + owner,
                        "waitingFrame",
                        ownersFrame));
    }

    @Test
    void datadogsDeadlockBecomesADumpOfItsMembers() throws IOException {
        deadlocked(31, 32, "jdk.internal.misc.Unsafe.park#-2");
        deadlocked(32, 31, "shop.Bank.move#41");
        Recording recording = load();
        ThreadDump dump = recording.facts().dumps().getFirst();
        assertThat(dump.complete()).isFalse();
        assertThat(dump.entries())
                .extracting(
                        entry -> recording.threadName(entry.thread()),
                        entry -> recording.threadName(entry.owner()),
                        ThreadDump.Entry::state,
                        ThreadDump.Entry::lockClass,
                        entry -> entry.stack().getFirst().line())
                .containsExactly(
                        tuple("t31", "t32", ThreadState.BLOCKED, "shop.Account", 41),
                        tuple("t32", "t31", ThreadState.PARKED, "shop.Account", 0));
    }

    @Test
    void withoutPhasesOnlyACollectionThatWasAllPauseIsPlaced() throws IOException {
        written.event(
                        "jdk.GarbageCollection",
                        100,
                        20,
                        Map.of("name", "Serial", "cause", "Full", "sumOfPauses", 20 * MILLI))
                .event("jdk.GarbageCollection", 200, 90, Map.of("name", "ZGC", "cause", "Timer", "sumOfPauses", MILLI))
                .event("jdk.ExecuteVMOperation", 99, 51, Map.of("operation", "Collect", "safepoint", true))
                .event("jdk.SafepointBegin", 400, 8, Map.of());
        List<String> pauses = new ArrayList<>();
        for (Pauses kind : load().facts().pauses()) {
            for (int row = 0; row < kind.table().size(); row++) {
                pauses.add(kind.table().text("name", row) + " " + kind.table().duration(row) / MILLI);
            }
        }
        assertThat(pauses).containsExactly("Serial, Full 20", "Collect 30", "the wait for threads to stop 8");
    }

    @ParameterizedTest
    @CsvSource({"-Xmx1g, 1.0, true", "-XX:ActiveProcessorCount=2, 0.25, false"})
    void aThreadsLoadIsAShareOfTheProcessors(String arguments, double cores, boolean inferred) throws IOException {
        written.event("jdk.JVMInformation", 0, 0, Map.of("jvmName", "HotSpot", "jvmArguments", arguments))
                .event("jdk.CPUInformation", 0, 0, Map.of("hwThreads", 8L))
                .event("jdk.ThreadCPULoad", 2000, 0, Map.of("user", 0.0625f, "system", 0.0625f));
        ThreadLoad load = load().facts().threadLoad();
        assertThat(load.cores().getDouble(0)).isEqualTo(cores);
        assertThat(load.note() != null).isEqualTo(inferred);
    }

    @Test
    void peersLossesAndAdviceAreRead() throws IOException {
        written.event("jdk.SocketRead", 1, 5, Map.of("host", "", "address", "::1", "port", 80L))
                .event("jdk.DataLoss", 2, 0, Map.of("amount", 700L))
                .event("jdk.DataLoss", 3, 0, Map.of("amount", 300L));
        Facts facts = load().facts();
        Waits reads = facts.waits().getFirst();
        assertThat(reads.table().symbols().text(reads.subject().getInt(0))).isEqualTo("[::1]:80");
        assertThat(facts.lostBytes()).isEqualTo(1000);
        assertThat(facts.coverage().keySet()).containsExactlyInAnyOrder(Topic.values());
        assertThat(facts.coverage(Topic.IO_TRANSFERS).recorded()).isTrue();
        assertThat(facts.coverage(Topic.PARKS).recorded()).isFalse();
        assertThat(facts.coverage(Topic.PARKS).advice()).contains("jdk.ThreadPark#enabled=true");
    }
}
