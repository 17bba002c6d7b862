package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.TraceLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The heap in OpenJ9's traces, javacores and flight recordings. All of them are constructed. */
class OpenJ9MemoryTest {
    @TempDir
    Path folder;

    @Test
    void eachOutermostPhaseOfATraceIsACollection() throws IOException {
        Path trace = TraceLayout.FORMATTER.write(folder.resolve("trace"), """
                100 1 j9mm.133 - Allocation failure start: newspace=0/1000 oldspace=3000/4000 loa=200/200 requestedbytes=24
                101 1 j9mm.64 - LocalGC start: globalcount=0
                109 1 j9mm.560 - LocalGC end: rememberedsetoverflow=0
                110 1 j9mm.134 - Allocation failure end: newspace=900/1000 oldspace=2900/4000 loa=200/200
                200 1 j9mm.131 - SystemGC start: newspace=500/1000 oldspace=2900/4000 loa=200/200
                201 1 j9mm.474 - GlobalGC start: globalcount=0
                239 1 j9mm.475 - GlobalGC end: workstackoverflow=0 overflowcount=0 memory=4500/5000
                240 1 j9mm.51 - SystemGC end: newspace=1000/1000 oldspace=3500/4000 loa=200/200
                300 1 j9mm.474 - GlobalGC start: globalcount=1
                320 1 j9mm.475 - GlobalGC end: workstackoverflow=0 overflowcount=0 memory=5600/6000""");
        JsonNode memory = Cli.json("memory", trace);

        assertThat(collections(memory))
                .containsExactly(
                        "LocalGC young Allocation failure 10000000 2000 1200",
                        "GlobalGC full SystemGC 40000000 1600 500",
                        "GlobalGC full null 20000000 null 400");
        assertThat(memory.get("pauseNanos").asLong()).isEqualTo(70_000_000);
        assertThat(memory.get("maxHeapBytes").isNull()).isTrue();
        assertThat(Cli.row(memory.get("sizes"), "name", "Heap committed")
                        .get("peakBytes")
                        .asLong())
                .isEqualTo(6000);
    }

    @Test
    void aJavacoreGivesTheSizesOfItsInstant() throws IOException {
        Path javacore = Files.writeString(folder.resolve("javacore"), """
                0SECTION       TITLE subcomponent dump routine
                1TIDATETIMEUTC Date: 2026/05/28 at 14:03:00:000 (UTC)
                2CIUSERARG               -Xmx1g
                2CIUSERARG               -Xmx512M
                0SECTION       NATIVEMEMINFO subcomponent dump routine
                1MEMUSER       JRE: 700,000,123 bytes / 2000 allocations
                1MEMUSER       |
                0SECTION       MEMINFO subcomponent dump routine
                1STHEAPTOTAL   Total memory:                     8388608 (0x0000000000800000)
                1STHEAPINUSE   Total memory in use:              1048576 (0x0000000000100000)
                0SECTION       THREADS subcomponent dump routine
                3XMTHREADINFO      "main" J9VMThread:0x0000000000010000, omrthread_t:0x1, java/lang/Thread:0x2, state:R, prio=5
                4XESTACKTRACE                at inn/Desk.checkIn(Desk.java:3)
                """);
        JsonNode memory = Cli.json("memory", javacore);

        assertThat(memory.get("maxHeapBytes").asLong()).isEqualTo(512L << 20);
        assertThat(memory.get("sizes").valueStream().map(row -> row.get("name").asText() + " " + row.get("lastBytes")))
                .containsExactly("Heap used 1048576", "Heap committed 8388608", "Native memory 700000123");
        assertThat(memory.get("pauseNanos").isNull()).isTrue();
    }

    @Test
    void aFlightRecordingJoinsItsEventsByTheCollectionsId() throws IOException {
        OpenJ9Chunk chunk = new OpenJ9Chunk(0)
                .describeJvm(1)
                .event("jdk.GCHeapSummary", 100, 7, "Before GC", 9000)
                .event("jdk.GarbageCollection", 100, 40_000_000, "global", 40_000_000, 7)
                .event("jdk.OldGarbageCollection", 100, 7)
                .event("jdk.GCHeapSummary", 140, 7, "After GC", 2000)
                .event("jdk.JVMInformation", 500, "Eclipse OpenJ9 VM", 1, OpenJ9Chunk.START_NANOS / 1_000_000);
        Path file = OpenJ9Chunk.write(folder.resolve("heap.jfr"), Stream.of(chunk));

        assertThat(collections(Cli.json("memory", file))).containsExactly("global full null 40000000 9000 2000");
    }

    private static List<String> collections(JsonNode memory) {
        return memory.get("collections")
                .valueStream()
                .map(row -> Stream.of("name", "kind", "cause", "pauseNanos", "heapBeforeBytes", "heapAfterBytes")
                        .map(key -> row.get(key).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
