package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Incident;
import contrail.fixtures.Recorded;
import contrail.fixtures.StallScenes;
import contrail.fixtures.TraceLayout;
import contrail.fixtures.WaitSteps;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.AgentCalls;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.NestedBars;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.spans.StateGrid;
import contrail.model.threads.spans.StateShares;
import contrail.model.topics.cpu.CpuSeries;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lanes, and their summaries at any zoom. */
class ThreadStatesTest {
    private static final int LENGTH = 20_000;

    /** The ways in which a thread may wait for work, which it is taken to do if no stack says otherwise. */
    private static final Set<Waits.Kind> IDLE_WITHOUT_STACK = Set.of(
            Waits.Kind.MONITOR_WAIT,
            Waits.Kind.PARK,
            Waits.Kind.SLEEP,
            Waits.Kind.SOCKET_READ,
            Waits.Kind.SOCKET_POLL,
            Waits.Kind.PROCESS,
            Waits.Kind.NATIVE);

    private static JsonNode states(String workload, String thread) throws IOException {
        return Cli.json("threads", "--thread", thread, Recorded.file(workload)).at("/threads/0/stateNanos");
    }

    @Test
    void aRecordedSleepIsSleeping() throws IOException {
        // The recorder's clock may run a little slow, so a sleep of 900 ms can be recorded as shorter.
        assertThat(states("chain", "refresher").get("sleeping").asLong()).isBetween(850_000_000L, 3_000_000_000L);
    }

    @Test
    void idleTimeIsAPartOfTheStates() throws IOException {
        Path scenes = Recorded.file(StallScenes.class, "stalls");
        JsonNode idler =
                Cli.json("threads", "--thread", "idle-executor", scenes).at("/threads/0");
        JsonNode waiter =
                Cli.json("threads", "--thread", "lock-waiter-0", scenes).at("/threads/0");
        assertThat(idler.get("idleNanos").asLong())
                .isPositive()
                .isEqualTo(idler.at("/stateNanos/parked").asLong());
        assertThat(waiter.at("/stateNanos/parked").asLong()).isPositive();
        assertThat(waiter.get("idleNanos").asLong()).isZero();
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

    /** Short waits are summed from running totals, and long ones span by span. */
    @Provide
    Arbitrary<List<List<WaitSteps.Step>>> threads() {
        return Arbitraries.oneOf(WaitSteps.patterns(1, 8), WaitSteps.patterns(1, 900))
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
    }

    @Property(tries = 100, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void zoomSummariesEqualBruteForce(
            @ForAll("threads") List<List<WaitSteps.Step>> threads,
            @ForAll @IntRange(max = LENGTH) int from,
            @ForAll @IntRange(max = LENGTH) int to,
            @ForAll @IntRange(min = 1, max = 200) int pixels) {
        List<ThreadState[]> truths =
                threads.stream().map(ThreadStatesTest::stateOfEachNano).toList();
        StateShares shares = new StateShares(TimeRange.between(from, to), pixels).sum(WaitSteps.lanes(threads, LENGTH));
        for (int pixel = 0; pixel < pixels; pixel++) {
            long[] expected = new long[ThreadState.ALL.size()];
            TimeRange range = shares.pixelRange(pixel);
            for (ThreadState[] truth : truths) {
                for (int at = (int) range.startNanos(); at < range.endNanos(); at++) {
                    expected[truth[at].ordinal()]++;
                }
            }
            int column = pixel;
            assertThat(ThreadState.ALL.stream()
                            .mapToLong(state -> shares.nanos(column, state))
                            .toArray())
                    .isEqualTo(expected);
        }
    }

    private static ThreadState[] stateOfEachNano(List<WaitSteps.Step> pattern) {
        ThreadState[] states = new ThreadState[LENGTH];
        Arrays.fill(states, ThreadState.UNKNOWN);
        for (WaitSteps.Wait wait : WaitSteps.repeated(pattern, LENGTH)) {
            ThreadState shown = wait.kind().state().orIdle(IDLE_WITHOUT_STACK.contains(wait.kind()));
            Arrays.fill(states, wait.start(), wait.end(), shown);
        }
        return states;
    }

    @Test
    void aPoolThreadStopsSummingWhenTheThreadThatAskedIsCancelled() {
        StateGrid grid = new StateGrid(List.of(Lanes.of(Incident.recording()).lane(1)));
        Cancellation cancellation = Cancellation.ofThisThread();
        Thread.currentThread().interrupt();
        CompletableFuture<StateShares> sum =
                CompletableFuture.supplyAsync(() -> grid.shares(Incident.millis(0, 1000), 10, cancellation));
        // Every blocking way to wait would clear the interrupt.
        while (!sum.isDone()) {
            Thread.onSpinWait();
        }
        assertThat(Thread.interrupted()).isTrue();
        assertThat(sum).isCompletedExceptionally();
    }

    @Test
    void layingOutThreadsCanBeCancelled() {
        Recording recording = Incident.recording();
        int runner = Incident.thread(recording, "runner");
        NestedBars bars = NestedBars.of(recording);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Lanes.of(recording)).isInstanceOf(CancellationException.class);
            assertThatThrownBy(() -> bars.levels(runner)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(bars.levels(runner)).extracting(Spans::size).containsExactly(1, 2);
    }

    @Test
    void overlappingEventsTakeTheFirstFreeLevel() {
        Constructed constructed = new Constructed();
        EventTable pinned = constructed
                .table()
                .add(0, 50, 1, 0)
                .add(10, 10, 1, 0)
                .add(60, 10, 1, 0)
                .build();
        constructed.facts().add(new Activities(Activities.Kind.PINNED, pinned, Column.constant(pinned.size(), 0)));
        EventTable agent = new TableBuilder(AgentCalls.TYPE, constructed.symbols())
                .add(30, 10, 1, 0)
                .set(AgentCalls.FUNCTION, "Suspend")
                .build();
        constructed.facts().add(new AgentCalls(agent));
        NestedBars bars = NestedBars.of(constructed.build(1, 100));
        assertThat(bars.levels(1)).extracting(Spans::size).containsExactly(2, 2);
        Spans inner = bars.levels(1).getLast();
        assertThat(List.of(bars.label(inner, 0), bars.label(inner, 1)))
                .containsExactly("pinned: Test", "Suspend: result not recorded");
    }

    /** The values are repeated to make a table of several batches, and shifted to need any number of bits. */
    @Property(tries = 25, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void tablesKeepEveryValueAndSortStably(
            @ForAll @Size(min = 1, max = 50) List<Long> values,
            @ForAll @IntRange(max = 63) int shift,
            @ForAll @IntRange(max = 150_000) int size,
            @ForAll @IntRange(max = 5000) int stride) {
        record Row(long start, long value) {}
        List<Row> rows = IntStream.range(0, size)
                .mapToObj(i -> new Row((long) i * stride % 4999, (values.get(i % values.size()) + i) >> shift))
                .toList();
        TableBuilder builder = new Constructed().table(Field.LINE);
        rows.forEach(row -> builder.add(row.start, 0, 0, 0).set(0, row.value));
        EventTable table = builder.build();
        long[] expected = rows.stream()
                .sorted(Comparator.comparingLong(Row::start))
                .mapToLong(Row::value)
                .toArray();
        assertThat(IntStream.range(0, table.size())
                        .mapToLong(table.column(0)::get)
                        .toArray())
                .isEqualTo(expected);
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
