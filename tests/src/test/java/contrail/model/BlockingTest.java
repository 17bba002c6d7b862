package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Golden;
import contrail.fixtures.Recorded;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.HolderActivity;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.stalls.WaitEdge;
import contrail.model.threads.stalls.WaitsFor;
import contrail.model.threads.wording.ActionWording;
import contrail.model.threads.wording.ContentionWording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blame, on real recordings and against simulated truth. */
class BlockingTest {
    @ParameterizedTest
    @CsvSource({"convoy, auditor, 4", "chain, refresher, 2"})
    void theRealCulpritGetsTheBlame(String workload, String culprit, int victims) throws IOException {
        JsonNode locks = Cli.json("locks", Recorded.file(workload));
        long total = locks.get("totalBlockedNanos").asLong();
        assertThat(Cli.row(locks.get("rootCauses"), "thread", culprit)
                        .get("blockedNanos")
                        .asLong())
                .isGreaterThan(total * 9 / 10);
        assertThat(List.of(
                        Cli.sum(locks.get("rootCauses"), "blockedNanos"),
                        Cli.sum(locks.get("edges"), "blockedNanos"),
                        Cli.sum(locks.get("monitors"), "blockedNanos")))
                .containsOnly(total);
        assertThat(locks.get("headline").asText())
                .startsWith(culprit + " held Ledger")
                .contains("while sleeping", "blocked " + victims + " threads");
        assertThat(locks.get("deadlocks")).isEmpty();
    }

    @Test
    void aDeadlockHasItsMembersAndThoseBehindIt() throws IOException {
        JsonNode deadlocks = Cli.json("locks", Recorded.file("deadlock")).get("deadlocks");
        assertThat(deadlocks).hasSize(1);
        assertThat(deadlocks.get(0).get("threads").valueStream().map(JsonNode::asText))
                .containsExactlyInAnyOrder("left", "right");
        assertThat(deadlocks.get(0).get("stuckBehind")).hasToString("[\"bystander\"]");
    }

    @Test
    void aRecordingMadeDuringTheFreezeNamesTheHolder() throws IOException {
        JsonNode locks = Cli.json("locks", Recorded.file("frozen"));
        assertThat(locks.get("headline").asText())
                .contains("3 threads waited", "held by refresher, sleeping in Workloads.frozen.");
        assertThat(locks.get("waitingInDump").findValuesAsText("waiter"))
                .containsExactlyInAnyOrder("pricing", "checkout-1", "checkout-2");
        assertThat(Cli.row(Cli.json("findings", Recorded.file("frozen")).get("findings"), "rule", "unfinished-wait")
                        .get("title")
                        .asText())
                .containsSubsequence(
                        "threads waited",
                        "(inferred) for the monitor of Cart",
                        "held by pricing, waiting for the monitor of Ledger",
                        "held by refresher, sleeping in Workloads.frozen");
    }

    @ParameterizedTest
    @CsvSource({"40, 60, 0", "70, 80, 0", "10, 20, 1"})
    void aWaitInADumpIsUnfinishedOnlyIfNothingFollowsIt(long waitStart, long waitEnd, int groups) {
        Constructed made = new Constructed().waited(Waits.Kind.MONITOR_ENTER, 1, waitStart, waitEnd, "A", 2);
        made.facts()
                .add(new ThreadDump(
                        50, List.of(new ThreadDump.Entry(1, ThreadState.BLOCKED, List.of(), "A", 1, 2)), true));
        Recording recording = made.build(2, 100);
        assertThat(Stalls.unfinishedWaitsForLocks(Scope.of(recording)))
                .hasSize(groups)
                .allMatch(wait -> wait.start() == 20
                        && WaitsFor.main(recording, wait).orElseThrow().holder() == 2);
    }

    @Test
    void concurrentLocksAreToldFromIdleQueues() throws IOException {
        JsonNode locks = Cli.json("locks", Recorded.file("reentrant"));
        assertThat(locks.get("parks")
                        .valueStream()
                        .map(park -> park.get("class").asText() + " " + park.get("waits")))
                .containsExactly("java.util.concurrent.locks.ReentrantLock$NonfairSync 3");
        assertThat(locks.get("headline").asText()).contains("waited", "for a lock");
    }

    @Test
    void eventsThatWereOffAreNotCalledNoContention() {
        Constructed constructed = new Constructed();
        constructed.facts().cover(Topic.MONITOR_ENTERS, Coverage.missing("Switch it on."));
        assertThat(ContentionWording.headline(Scope.of(constructed.build(1, 1)), Golden.UTC))
                .isEqualTo("Monitor blocking is not recorded.");
    }

    @Test
    void aWaitInsideAnotherCountsOnce() {
        Recording recording = new Constructed()
                .waited(Waits.Kind.SOCKET_READ, 1, 0, 8000, "db:1", 0)
                .waited(Waits.Kind.PARK, 1, 1000, 9000, "Poller", 0)
                .build(1, 10_000);
        assertThat(HolderActivity.of(recording, 1, List.of(new TimeRange(0, 10_000))))
                .extracting(activity -> ActionWording.of(activity.action()) + " " + activity.nanos())
                .containsExactly("reading from db:1 8000", "parked on Poller 1000");
    }

    @Provide
    Arbitrary<List<MonitorSimulation.Step>> schedules() {
        return Combinators.combine(
                        Arbitraries.integers().between(1, 7),
                        Arbitraries.integers().between(0, 99),
                        Arbitraries.integers().between(1, 19))
                .as(MonitorSimulation.Step::new)
                .list()
                .ofMaxSize(200);
    }

    @Property(tries = 300, seed = "1")
    void blameEqualsTheSimulatedTruth(
            @ForAll("schedules") List<MonitorSimulation.Step> steps,
            @ForAll boolean ownerAtStart,
            @ForAll @IntRange(max = 1500) int from,
            @ForAll @IntRange(max = 1500) int to) {
        TimeRange range = TimeRange.between(from, to);
        MonitorSimulation simulation = new MonitorSimulation(7, ownerAtStart, range);
        Blocking blocking = Blocking.of(Scope.of(simulation.run(steps)).with(range));
        assertThat(blocking.rootCauses().stream().collect(Collectors.toMap(RootCause::thread, RootCause::blockedNanos)))
                .isEqualTo(simulation.truth());
        List<WaitEdge> edges = new ArrayList<>();
        WaitEdge.forEach(blocking.scope(), edges::add);
        assertThat(edges.stream().mapToLong(WaitEdge::blockedNanos).sum()).isEqualTo(blocking.totalNanos());
    }
}
