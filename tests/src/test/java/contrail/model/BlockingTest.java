package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Recorded;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.Contention;
import contrail.model.blocking.RootCause;
import contrail.model.blocking.UnfinishedWaits;
import contrail.model.blocking.WaitEdge;
import contrail.model.facts.Coverage;
import contrail.model.facts.Facts;
import contrail.model.facts.ThreadDump;
import contrail.model.facts.Topic;
import contrail.model.facts.Waits;
import contrail.model.wording.ContentionWording;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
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
                .isEqualTo(
                        "The last thread dump shows 3 threads waiting for refresher, which held Ledger while sleeping in Workloads.sleep.");
        assertThat(locks.get("waitingInDump").findValuesAsText("waiter"))
                .containsExactlyInAnyOrder("pricing", "checkout-1", "checkout-2");
        assertThat(Cli.row(Cli.json("findings", Recorded.file("frozen")).get("findings"), "rule", "unfinished-wait")
                        .get("title")
                        .asText())
                .isEqualTo("Unfinished waits: 3 threads waiting for refresher");
    }

    @ParameterizedTest
    @CsvSource({"40, 60, 0", "70, 80, 0", "10, 20, 1"})
    void aWaitInADumpIsUnfinishedOnlyIfNothingFollowsIt(long waitStart, long waitEnd, int groups) {
        Constructed made = new Constructed().waited(Waits.Kind.MONITOR_ENTER, 1, waitStart, waitEnd, "A", 2);
        made.facts()
                .add(new ThreadDump(
                        50, List.of(new ThreadDump.Entry(1, ThreadState.BLOCKED, List.of(), "A", 1, 2)), true));
        assertThat(UnfinishedWaits.of(Scope.of(made.build(2, 100))))
                .hasSize(groups)
                .allMatch(unfinished -> unfinished.holder() == 2 && unfinished.silentNanos() == 30);
    }

    @Test
    void concurrentLocksAreToldFromIdleQueues() throws IOException {
        JsonNode locks = Cli.json("locks", Recorded.file("reentrant"));
        assertThat(locks.get("parks")
                        .valueStream()
                        .map(park -> park.get("class").asText() + " " + park.get("waits")))
                .containsExactly("java.util.concurrent.locks.ReentrantLock$NonfairSync 3");
        assertThat(locks.get("headline").asText()).contains("owner not recorded");
    }

    @Test
    void eventsThatWereOffAreNotCalledNoContention() {
        Constructed constructed = new Constructed();
        constructed.facts().cover(Topic.MONITOR_ENTERS, Coverage.missing("Switch it on."));
        assertThat(ContentionWording.headline(Contention.of(Scope.of(constructed.build(1, 1)))))
                .isEqualTo("Monitor blocking is not recorded.");
    }

    /** Threads take two monitors in one order, in random time steps. At each step the truth is read off the simulation. */
    @Property(tries = 200, seed = "1")
    void blameEqualsTheSimulatedTruth(@ForAll long seed, @ForAll boolean ownerAtStart) {
        Random random = new Random(seed);
        int threads = random.nextInt(2, 8);
        int[] holder = new int[2];
        int[] wants = new int[threads + 1];
        int[] ownerSeen = new int[threads + 1];
        long[] since = new long[threads + 1];
        Arrays.fill(wants, -1);
        TimeRange range = TimeRange.between(random.nextInt(1500), random.nextInt(1500));
        Map<Integer, Long> truth = new TreeMap<>();
        Constructed constructed = new Constructed();
        constructed.facts().ownerRule(ownerAtStart ? Facts.OwnerRule.OWNER_AT_START : Facts.OwnerRule.LAST_RELEASER);
        long now = 0;
        while (now < 1500 || holder[0] + holder[1] > 0) {
            int thread = random.nextInt(1, threads + 1);
            int held = holder[1] == thread ? 1 : holder[0] == thread ? 0 : -1;
            int next = held == 0 ? 1 : random.nextInt(2);
            if (wants[thread] < 0 && held < 1 && now < 1500 && (held < 0 || random.nextBoolean())) {
                wants[thread] = holder[next] == 0 ? -1 : next;
                since[thread] = now;
                ownerSeen[thread] = holder[next];
                holder[next] = holder[next] == 0 ? thread : holder[next];
            } else if (wants[thread] < 0 && held >= 0) {
                int[] queue = IntStream.rangeClosed(1, threads)
                        .filter(other -> wants[other] == held)
                        .toArray();
                holder[held] = queue.length == 0 ? 0 : queue[random.nextInt(queue.length)];
                if (holder[held] != 0) {
                    constructed.waited(
                            Waits.Kind.MONITOR_ENTER,
                            holder[held],
                            since[holder[held]],
                            now,
                            "M" + held,
                            ownerAtStart ? ownerSeen[holder[held]] : thread);
                    wants[holder[held]] = -1;
                }
            }
            long overlap = range.overlapNanos(now, now += random.nextInt(1, 20));
            for (int waiter = 1; waiter <= threads; waiter++) {
                int root = waiter;
                while (wants[root] >= 0) {
                    root = holder[wants[root]];
                }
                if (root != waiter && overlap > 0) {
                    truth.merge(root, overlap, Long::sum);
                }
            }
        }
        Blocking blocking =
                Blocking.of(Scope.of(constructed.build(threads, now)).with(range));
        assertThat(blocking.rootCauses().stream().collect(Collectors.toMap(RootCause::thread, RootCause::blockedNanos)))
                .isEqualTo(truth);
        assertThat(WaitEdge.of(blocking.scope()).stream()
                        .mapToLong(WaitEdge::blockedNanos)
                        .sum())
                .isEqualTo(blocking.totalNanos());
    }
}
