package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadInfo;
import contrail.model.data.Problem;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Topic;
import contrail.model.diagnosis.Findings;
import contrail.model.topics.memory.Allocations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the real files do not show, in recordings that are constructed in OpenJ9's layout. */
class OpenJ9Test {
    private static final long MILLI = 1_000_000;

    @TempDir
    Path folder;

    private Path file(OpenJ9Chunk... chunks) throws IOException {
        return OpenJ9Chunk.write(folder.resolve("j9.jfr"), Stream.of(chunks));
    }

    @Test
    void poolIdsMeanOtherThingsInEachChunk() throws IOException {
        OpenJ9Chunk first = new OpenJ9Chunk(0).describeJvm(1);
        first.event(
                "jdk.JavaMonitorEnter",
                10,
                40 * MILLI,
                first.thread("indexer", 20),
                first.constant("java.lang.Class", "shop/Audit"),
                0,
                1);
        OpenJ9Chunk second = new OpenJ9Chunk(5000);
        long waiter = second.thread("http-1", 21);
        long loader = second.thread("loader", 22);
        second.event(
                        "jdk.JavaMonitorEnter",
                        4000,
                        900 * MILLI,
                        waiter,
                        second.constant("java.lang.Class", "shop/Inventory"),
                        loader,
                        2)
                .event("jdk.ThreadSleep", 3990, 900 * MILLI, loader);
        JsonNode locks = Cli.json("locks", file(first, second));
        assertThat(locks.get("edges")
                        .valueStream()
                        .map(edge -> edge.get("waiter").asText() + " " + edge.get("holder") + " "
                                + edge.get("monitorClass").asText() + " "
                                + edge.get("blockedNanos").asLong() / MILLI))
                .containsExactly("http-1 \"loader\" shop.Inventory 900", "indexer null shop.Audit 40");
        assertThat(locks.get("headline").asText()).startsWith("loader held Inventory for 900 ms while sleeping");
        Recording recording = Recorded.load(file(first, second));
        assertThat(recording.span().lengthNanos()).isEqualTo(4900 * MILLI);
        assertThat(recording.threads()).extracting(ThreadInfo::name).doesNotContain("unknown thread");
    }

    @Test
    void placeholdersAndNegativeLoadsAreNoMeasurements() throws IOException {
        OpenJ9Chunk chunk = new OpenJ9Chunk(0).describeJvm(1);
        long thread = chunk.thread("indexer", 20);
        chunk.event("jdk.CPULoad", 1000, 0f, 0f, 0.5f)
                .event("jdk.CPULoad", 2000, -0.2f, 0.1f, Float.NaN)
                .event("jdk.CPULoad", 3000, 0f, 0f, 0.25f)
                .event("jdk.ThreadCPULoad", 1000, 0, thread, 0f, 0f)
                .event("jdk.ThreadCPULoad", 3000, 0, thread, 0.5f, 0.25f);
        JsonNode cpu = Cli.json("cpu", file(chunk));
        assertThat(cpu.get("samples")
                        .valueStream()
                        .map(sample -> sample.get("jvmUser") + " " + sample.get("machineTotal")))
                .containsExactly("null 0.5", "null null", "0.0 0.25");
        assertThat(cpu.get("invalidReadings").asInt()).isEqualTo(2);
        assertThat(List.of(
                        cpu.at("/threads/0/peakCores").asDouble(),
                        cpu.at("/threads/0/cpuNanos").asDouble()))
                .containsExactly(0.75, 1.5e9);
    }

    @Test
    void theSecondRecorderMayHaveSwitchedWaitsOff() throws IOException {
        OpenJ9Chunk chunk = new OpenJ9Chunk(0);
        Facts facts = Recorded.load(file(chunk.event("jdk.ThreadSleep", 10, MILLI, chunk.thread("worker", 20))))
                .facts();
        assertThat(facts.coverage(Topic.SLEEPS).recorded()).isTrue();
        assertThat(facts.coverage(Topic.PARKS).recorded()).isFalse();
        assertThat(Recorded.load(file(new OpenJ9Chunk(0).describeJvm(1)))
                        .facts()
                        .coverage(Topic.PARKS)
                        .recorded())
                .isTrue();
    }

    @Test
    void theJvmMayDescribeItselfOnlyInALaterChunk() throws IOException {
        OpenJ9Chunk later = new OpenJ9Chunk(5000)
                .event("jdk.JVMInformation", 5000, "Eclipse OpenJ9 VM", 1, OpenJ9Chunk.START_NANOS / MILLI - 9000);
        assertThat(Recorded.load(file(new OpenJ9Chunk(0).event("jdk.CPULoad", 1000, 0.1f, 0.1f, 0.5f), later))
                        .eventCount())
                .isEqualTo(2);
    }

    @Test
    void lostDataAndAllocationTotalsAreRead() throws IOException {
        OpenJ9Chunk chunk = new OpenJ9Chunk(0).describeJvm(1);
        long thread = chunk.thread("worker", 20);
        Recording recording = Recorded.load(file(chunk.event("jdk.DataLoss", 10, 4096, 4096)
                .event("jdk.ThreadAllocationStatistics", 100, 7_000_000, thread)
                .event("jdk.ThreadAllocationStatistics", 900, 9_000_000, thread)));
        assertThat(Findings.of(Scope.of(recording)).getFirst().title()).startsWith("The JVM dropped 4");
        assertThat(Allocations.of(Scope.of(recording)).byThread())
                .extracting(share -> recording.threadName(share.thread()), Allocations.Share::bytes)
                .containsExactly(tuple("worker", 2_000_000L));
    }

    @Test
    void anUnreadableEventIsSkippedAndCounted() throws IOException {
        Recording recording = Recorded.load(file(new OpenJ9Chunk(0)
                .describeJvm(1)
                .event("jdk.ThreadDump", 5, (Object) new byte[] {9, 9})
                .event("jdk.CPULoad", 1000, 0.1f, 0.1f, 0.5f)));
        assertThat(recording.eventCount()).isEqualTo(2);
        assertThat(recording.problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("1 unreadable event");
    }

    @Test
    void manyChunksAreOneRunUntilAnotherJvmDescribesItself() throws IOException {
        Path file = OpenJ9Chunk.write(
                folder.resolve("many.jfr"), IntStream.range(0, 1510).mapToObj(i -> {
                    OpenJ9Chunk chunk = new OpenJ9Chunk(i * 10L);
                    return (i % 1500 == 0 ? chunk.describeJvm(i + 1) : chunk)
                            .event("jdk.ThreadSleep", i * 10L, MILLI, chunk.thread("worker", 20));
                }));
        assertThat(Importers.load(LoadRequest.of(List.of(file))).recordings())
                .extracting(
                        Recording::eventCount, recording -> recording.threads().size() - 1)
                .containsExactly(tuple(1501L, 1), tuple(11L, 1));
    }
}
