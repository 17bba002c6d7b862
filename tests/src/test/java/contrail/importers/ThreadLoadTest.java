package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.fixtures.WrittenRecording;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.CpuLoad;
import contrail.model.diagnosis.Findings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What shares of a machine come to in cores, and which time a reading covers. */
class ThreadLoadTest {
    private final WrittenRecording written = new WrittenRecording();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        // A thread cannot use more than one core.
        "2, 0.98, 0.49, 0.98",
        // Threads cannot use more than their process: half a core of 64, in a JVM that may use 4.
        "64, 0.125, 0.0078125, 0.5",
        "8, 0.0625, 0.0625, 0.5"
    })
    void aConfinedJvmsThreadsAreCheckedAgainstTheProcess(long hardware, float thread, float process, double cores)
            throws IOException {
        written.event("jdk.CPUInformation", 0, 0, Map.of("hwThreads", hardware))
                .event("jdk.ThreadCPULoad", 9000, 0, Map.of("user", thread, "system", 0f));
        for (int second = 1; second <= 9; second++) {
            written.event(
                    "jdk.CPULoad",
                    second * 1000L,
                    0,
                    Map.of("jvmUser", process, "jvmSystem", 0f, "machineTotal", 0.5f));
        }

        assertThat(load().facts().threadLoad().cores().getDouble(0)).isCloseTo(cores, within(0.001));
    }

    @Test
    void readingsThatComeALittleLateLeaveNoGap() throws IOException {
        written.event("jdk.CPUInformation", 0, 0, Map.of("hwThreads", 1L));
        for (int round = 1; round <= 6; round++) {
            written.event("jdk.ThreadCPULoad", round * 10_010L, 0, Map.of("user", 1f, "system", 0f));
        }

        assertThat(Findings.of(Scope.of(load())).getFirst().title()).startsWith("worker kept a core busy for 60.1 s.");
    }

    @Test
    void aPodsLoadIsAShareOfItsHost() throws IOException {
        Recording recording = pod(true);

        CpuLoad load = recording.facts().cpuLoad();
        assertThat(load.processors()).isEqualTo(64);
        assertThat(load.containerCores()).isEqualTo(2);
        assertThat(load.note()).contains("inferred");
        assertThat(Findings.of(Scope.of(recording)))
                .anyMatch(finding -> finding.title().startsWith("This JVM saturated the CPU"));
    }

    @Test
    void withoutThreadLoadsAPodsCoresAreNotKnown() throws IOException {
        CpuLoad load = pod(false).facts().cpuLoad();

        assertThat(load.processors()).isZero();
        assertThat(load.note()).startsWith("Cores are not known");
    }

    /** OpenJ9 with two busy threads, limited to 2 of 64 processors. */
    private Recording pod(boolean withThreads) throws IOException {
        OpenJ9Chunk chunk = new OpenJ9Chunk(0).describeJvm(1).event("jdk.CPUInformation", 0, 2);
        for (int second = 1; second <= 20; second++) {
            chunk.event("jdk.CPULoad", second * 1000L, 2f / 64, 0f, 0.3f);
        }
        for (int id = 20; withThreads && id < 22; id++) {
            long thread = chunk.thread("worker-" + id, id);
            chunk.event("jdk.ThreadCPULoad", 1000, 0, thread, 0f, 0f);
            chunk.event("jdk.ThreadCPULoad", 11_000, 0, thread, 1f, 0f);
        }
        return Recorded.load(OpenJ9Chunk.write(folder.resolve("pod.jfr"), Stream.of(chunk)));
    }

    private Recording load() throws IOException {
        return Recorded.load(written.write(folder.resolve("written.jfr")));
    }
}
