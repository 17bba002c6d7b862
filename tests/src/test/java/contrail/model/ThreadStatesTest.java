package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.model.cpu.CpuSeries;
import contrail.model.facts.CpuLoad;
import contrail.model.facts.ThreadDump;
import contrail.model.facts.Waits;
import contrail.model.table.EventTable;
import contrail.model.table.Field;
import contrail.model.table.TableBuilder;
import contrail.model.threads.Lanes;
import contrail.model.threads.StateShares;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lanes, and their summaries at any zoom. */
class ThreadStatesTest {
    private static JsonNode states(String workload, String thread) throws IOException {
        return Cli.json("threads", "--thread", thread, Recorded.file(workload)).at("/threads/0/stateNanos");
    }

    @Test
    void aRecordedSleepIsSleeping() throws IOException {
        assertThat(states("chain", "refresher").get("sleeping").asLong()).isBetween(900_000_000L, 3_000_000_000L);
    }

    @Test
    void aThreadStuckUntilTheEndIsBlockedNotRunning() throws IOException {
        JsonNode states = states("deadlock", "bystander");
        assertThat(states.get("blocked").asLong())
                .isGreaterThan(400_000_000L)
                .isGreaterThan(10 * states.get("running").asLong());
    }

    @Test
    void everyVirtualThreadHasItsOwnLane() throws IOException {
        assertThat(Cli.json("threads", Recorded.file("virtual"))
                        .get("threads")
                        .valueStream()
                        .filter(thread -> thread.get("virtual").asBoolean()
                                && thread.at("/stateNanos/sleeping").asLong() >= 45_000_000)
                        .map(thread -> thread.get("name").asText())
                        .distinct())
                .hasSize(2000)
                .allMatch(name -> name.matches("virtual #\\d+"));
    }

    @Property(tries = 100, seed = "1")
    void zoomSummariesEqualBruteForce(@ForAll long seed) {
        Random random = new Random(seed);
        int length = 20_000;
        Constructed constructed = new Constructed();
        ThreadState[][] truth = new ThreadState[3][length];
        for (int thread = 1; thread <= 2; thread++) {
            Arrays.fill(truth[thread], ThreadState.UNKNOWN);
            int longest = random.nextBoolean() ? 8 : 900;
            for (int start = random.nextInt(longest), end = start + 1;
                    end < length;
                    start = end + random.nextInt(3), end = start + random.nextInt(1, longest)) {
                Waits.Kind kind = Waits.Kind.values()[random.nextInt(5)];
                constructed.waited(kind, thread, start, end, "x", 0);
                Arrays.fill(truth[thread], start, end, kind.state());
            }
        }
        Lanes lanes = Lanes.of(constructed.build(2, length));
        int pixels = random.nextInt(1, 200);
        StateShares shares = new StateShares(TimeRange.between(random.nextInt(length), random.nextInt(length)), pixels)
                .sum(List.of(lanes.lane(1), lanes.lane(2)));
        for (int pixel = 0; pixel < pixels; pixel++) {
            long[] expected = new long[ThreadState.ALL.size()];
            for (long at = shares.pixelRange(pixel).startNanos();
                    at < shares.pixelRange(pixel).endNanos();
                    at++) {
                expected[truth[1][(int) at].ordinal()]++;
                expected[truth[2][(int) at].ordinal()]++;
            }
            int column = pixel;
            assertThat(ThreadState.ALL.stream()
                            .mapToLong(state -> shares.nanos(column, state))
                            .toArray())
                    .isEqualTo(expected);
        }
    }

    @Property(tries = 25, seed = "1")
    void tablesKeepEveryValueAndSortStably(@ForAll long seed) {
        Random random = new Random(seed);
        int bits = random.nextInt(64);
        List<long[]> rows = Stream.generate(() -> new long[] {random.nextInt(5000), random.nextLong() >> bits})
                .limit(random.nextInt(150_000))
                .toList();
        TableBuilder builder = new Constructed().table(Field.LINE);
        rows.forEach(row -> builder.add(row[0], 0, 0, 0).set(0, row[1]));
        EventTable table = builder.build();
        assertThat(IntStream.range(0, table.size())
                        .mapToLong(table.column(0)::get)
                        .toArray())
                .isEqualTo(rows.stream()
                        .sorted(Comparator.comparingLong(row -> row[0]))
                        .mapToLong(row -> row[1])
                        .toArray());
    }

    @Test
    void aDumpSaysNothingAboutTimeThatOnlyATraceCovers(@TempDir Path folder) throws IOException {
        Recording alone = Recorded.of("deadlock");
        long hourLater = (alone.span().endNanos() / 1_000_000 + 3_600_000) % 86_400_000;
        Path trace = TraceLayout.PRINT.write(folder.resolve("trace"), hourLater + " 1 j9vm.1 - anything");
        assertThat(Cli.json("threads", "--thread", "bystander", Recorded.file("deadlock"), trace)
                        .at("/threads/0/stateNanos/blocked"))
                .isEqualTo(states("deadlock", "bystander").get("blocked"));
    }

    @Test
    void anIndexWhoseBuildWasCancelledIsBuiltAgain() {
        Recording recording = new Constructed().build(1, 1);
        Function<Recording, String> builder = _ -> {
            Cancellation.check();
            return "built";
        };
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> recording.index(String.class, builder)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(recording.index(String.class, builder)).isEqualTo("built");
    }

    @ParameterizedTest
    @CsvSource({"RUNNING, 0", "SLEEPING, 1000"})
    void oneGlimpseOfAWaitBehindARunningThreadIsNotStretched(ThreadState holder, long blockedNanos) {
        Constructed constructed = new Constructed();
        constructed
                .facts()
                .add(new ThreadDump(
                        900,
                        List.of(
                                new ThreadDump.Entry(1, ThreadState.BLOCKED, List.of(), "A", 1, 2),
                                new ThreadDump.Entry(2, holder, List.of(), null, 0, 0)),
                        true));
        assertThat(Lanes.of(constructed.build(2, 1000))
                        .lane(1)
                        .stateNanos(TimeRange.ALWAYS)[ThreadState.BLOCKED.ordinal()])
                .isEqualTo(blockedNanos);
    }

    @Test
    void aSpikeSurvivesZoomingOut() {
        float[] user = new float[10_000];
        user[4321] = 0.9f;
        CpuLoad load = new CpuLoad(
                LongStream.rangeClosed(1, user.length)
                        .map(second -> second * 1_000_000_000)
                        .toArray(),
                user,
                new float[user.length],
                user,
                2,
                Double.NaN);
        assertThat(new CpuSeries(load)
                        .envelope(new TimeRange(0, 10_000_000_000_000L), 10)
                        .jvmMax())
                .containsExactly(0, 0, 0, 0, 0.9f, 0, 0, 0, 0, 0);
    }
}
