package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Misleading;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Events that are wrong when taken at face value, recorded by a real JVM. */
class MisleadingEventsTest {
    private static Path file(String name) {
        return Recorded.file(Misleading.class, name);
    }

    @Test
    void workBeforeTheRecordingIsNoLoadInIt() throws IOException {
        JsonNode cpu = Cli.json("cpu", file("late-start"));

        JsonNode busiest = cpu.at("/threads/0");
        assertThat(busiest.get("name").asText()).isEqualTo("worker");
        assertThat(busiest.get("inferredCpuNanos").asLong()).isPositive();
        assertThat(cpu.get("threads").findValuesAsText("name")).doesNotContain("retired");
        assertThat(cpu.get("notes").toString()).contains("inferred from samples");
    }

    @Test
    void allocationBeforeTheRecordingIsNotInItsFirstSample() {
        Recording recording = Recorded.load(file("late-start"));
        IntStream packer = Scope.of(recording)
                .threadIds()
                .filter(thread -> recording.threadName(thread).equals("packer"));

        long bytes = CallTree.of(Scope.of(recording).with(ThreadFilter.of(packer)), Measure.ALLOCATION)
                .root()
                .total();

        // What the thread allocated after its last sample is missing.
        assertThat(bytes).isBetween(1000L, Misleading.BYTES_IN_RECORDING * 11 / 10);
    }

    @Test
    void throttledReadsAreLowerBoundsInEveryCommand() throws IOException {
        JsonNode reads = Cli.row(Cli.json("io", file("throttled")).get("transfers"), "target", "rooms.db");
        assertThat(reads.get("reads").asInt()).isLessThan(Misleading.READS);
        assertThat(reads.get("lowerBound").asBoolean()).isTrue();

        for (String command : List.of("io", "threads", "stalls", "summary")) {
            assertThat(Cli.run(command, file("throttled")).out()).as(command).contains("lower bounds", "#throttle=off");
            assertThat(Cli.json(command, file("throttled")).toString())
                    .as(command)
                    .contains("lower bounds");
        }
    }

    @Test
    void aThrottleThatWasNotReachedLosesNothing() throws IOException {
        JsonNode io = Cli.json("io", file("under-the-throttle"));

        JsonNode reads = Cli.row(io.get("transfers"), "target", "rooms.db");
        assertThat(reads.get("reads").asInt()).isEqualTo(Misleading.READS);
        assertThat(reads.get("lowerBound").asBoolean()).isFalse();
        assertThat(io.get("notes")).isEmpty();
    }
}
