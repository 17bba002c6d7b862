package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Profiled;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real recordings by async-profiler. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class ProfilerTest {
    @TempDir
    Path folder;

    /** Returns the weight of a thread's wall-clock samples in each state. */
    private static Map<ThreadState, Long> statesOf(Recording recording, String thread) {
        Map<ThreadState, Long> weights = new EnumMap<>(ThreadState.class);
        for (Samples samples : recording.facts().samples(Samples.Kind.WALL)) {
            for (int row = 0; row < samples.table().size(); row++) {
                if (recording.threadName(samples.table().thread(row)).equals(thread)) {
                    weights.merge(
                            ThreadState.values()[samples.state().getInt(row)],
                            samples.weight().get(row),
                            Long::sum);
                }
            }
        }
        return weights;
    }

    private static List<String> methodsIn(Recording recording, Samples.Kind kind) {
        List<String> methods = new ArrayList<>();
        for (Samples samples : recording.facts().samples(kind)) {
            for (int row = 0; row < samples.table().size(); row++) {
                new EventRef(samples.table(), row)
                        .stack()
                        .forEach(frame -> methods.add(frame.method().shortName()));
            }
        }
        return methods;
    }

    @Test
    void cpuWallAllocationAndLockEventsEachGoToTheirTopic() throws Exception {
        Recording recording =
                Recorded.load(Profiled.record(folder, "event=itimer,interval=5ms,wall=10ms,alloc=1m,lock=1ms"));
        Facts facts = recording.facts();
        assertThat(recording.origin().vm()).contains("with async-profiler");
        assertThat(methodsIn(recording, Samples.Kind.CPU)).contains("Profiled.spin");
        assertThat(methodsIn(recording, Samples.Kind.ALLOCATION)).contains("Profiled.spin");
        assertThat(facts.samples(Samples.Kind.CPU))
                .extracting(Samples::periodNanos)
                .containsExactly(5_000_000L);
        assertThat(facts.samples(Samples.Kind.WALL))
                .extracting(Samples::periodNanos)
                .containsExactly(10_000_000L);
        assertThat(statesOf(recording, "sleeper")).containsKey(ThreadState.SLEEPING);

        Samples wall = facts.samples(Samples.Kind.WALL).getFirst();
        long weight = IntStream.range(0, wall.table().size())
                .mapToLong(wall.weight()::get)
                .sum();
        assertThat(weight)
                .as("batched samples weigh more than one")
                .isGreaterThan(wall.table().size());

        EventTable enters = facts.monitorWaits().orElseThrow().table();
        assertThat(IntStream.range(0, enters.size()).mapToObj(row -> recording.threadName(enters.thread(row))))
                .contains("waiter");
        assertThat(facts.coverage(Topic.MONITOR_ENTERS).caveats())
                .anyMatch(caveat -> caveat.contains("never names a holder"));
    }

    @Test
    void unbatchedWallSamplesNeverCountAsCpu() throws Exception {
        Recording recording = Recorded.load(Profiled.record(folder, "event=wall,interval=10ms,nobatch"));
        assertThat(recording.facts().samples(Samples.Kind.CPU)).isEmpty();
        assertThat(recording.facts().coverage(Topic.CPU_SAMPLES).recorded()).isFalse();
        assertThat(recording.facts().samples(Samples.Kind.WALL))
                .extracting(Samples::periodNanos)
                .containsExactly(10_000_000L);
        assertThat(statesOf(recording, "spinner")).containsKey(ThreadState.RUNNING);
        assertThat(statesOf(recording, "sleeper")).containsKey(ThreadState.SLEEPING);
    }
}
