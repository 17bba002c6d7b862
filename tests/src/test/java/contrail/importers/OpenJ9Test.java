package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.model.Problem;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadInfo;
import contrail.model.blocking.WaitGroup;
import contrail.model.table.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recordings constructed in OpenJ9's layout. */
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
    void aParkNamesNoLockAndItsTimeoutIsInMilliseconds() throws IOException {
        OpenJ9Chunk chunk = new OpenJ9Chunk(0).describeJvm(1);
        chunk.event(
                "jdk.ThreadPark",
                10,
                900 * MILLI,
                chunk.thread("worker", 20),
                chunk.constant("java.lang.Class", "java/util/concurrent/locks/ReentrantLock$Sync"),
                900);
        Recording recording = Recorded.load(file(chunk));
        assertThat(WaitGroup.lockParks(Scope.of(recording))).isEmpty();
        assertThat(recording
                        .facts()
                        .waits()
                        .getFirst()
                        .table()
                        .column("timeout", Field.Type.DURATION)
                        .get(0))
                .isEqualTo(900 * MILLI);
    }

    @Test
    void aDeadlockIsFoundByMatchingAddresses() throws IOException {
        String thread =
                "\"%s\" J9VMThread: 2800 tid: %d nid: 4040 prio: 5 state: B\0 blocked on: shop/Account@%s\nat shop/Bank.move(Bank.java:41)\n\t(entered lock: shop/Account@%s)\n\n";
        OpenJ9Chunk chunk = new OpenJ9Chunk(0)
                .describeJvm(1)
                .event(
                        "jdk.ThreadDump",
                        100,
                        thread.formatted("a", 40, "E10", "E20")
                                + thread.formatted("b", 41, "E20", "E10")
                                + thread.formatted("c", 42, "E10", "E30"));
        JsonNode deadlock = Cli.json("locks", file(chunk)).at("/deadlocks/0");
        assertThat(deadlock.get("threads") + " " + deadlock.get("stuckBehind")).isEqualTo("[\"a\",\"b\"] [\"c\"]");
    }

    @Test
    void aMissingExportIsNotRecordedRatherThanForbidden() throws IOException {
        OpenJ9Chunk chunk = new OpenJ9Chunk(0).describeJvm(1);
        long exported =
                chunk.constant("jdk.types.Package", "sun/nio/ch", chunk.constant("jdk.types.Module", "java.base"));
        long target = chunk.constant("jdk.types.Module", "jdk.net");
        JsonNode modules = Cli.json(
                "modules",
                "--from-module",
                "jdk.net",
                "--package",
                "java.util",
                file(chunk.event("jdk.ModuleExport", 1, exported, target)
                        .event("jdk.ModuleExport", 2, exported, target)));
        assertThat(modules.get("exports"))
                .hasToString("[{\"module\":\"java.base\",\"package\":\"sun.nio.ch\",\"target\":\"jdk.net\"}]");
        assertThat(modules.at("/access/allowed").isNull()).isTrue();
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
