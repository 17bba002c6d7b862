package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Hang;
import contrail.fixtures.HungProgram;
import contrail.fixtures.HungProgram.Layout;
import contrail.fixtures.Recorded;
import contrail.fixtures.RetryingRing;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.ThreadDump;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Real JVMs hang in known ways, and the first finding on their dumps names the cause. */
class HangsTest {
    private static final List<Layout> ALL = List.of(Layout.values());
    private static final List<Layout> JSTACK = List.of(Layout.JSTACK, Layout.JSTACK_WITH_LOCKS);
    private static final List<Layout> FILES = List.of(Layout.FILE_PLAIN, Layout.FILE_JSON);
    private static final List<Layout> WITH_OWNERS =
            List.of(Layout.JSTACK, Layout.JSTACK_WITH_LOCKS, Layout.THREAD_INFO);
    private static final List<Layout> WITH_VIRTUAL =
            List.of(Layout.JSTACK, Layout.JSTACK_WITH_LOCKS, Layout.FILE_PLAIN, Layout.FILE_JSON);
    private static final String RING = "Deadlock: deposit and withdraw wait for each other";

    /** Each row has the layouts that can show the cause, the rule, and parts of the title. */
    static Stream<Arguments> causes() {
        return Stream.of(
                cause(Hang.MONITOR_RING, ALL, "deadlock", RING),
                cause(Hang.ODD_NAMES, ALL, "deadlock", "POST /rooms?name=\"blue\"", "update rooms\nset price = 1"),
                cause(Hang.LOCK_RING, WITH_OWNERS, "deadlock", RING + ", and latecomer is stuck behind them"),
                cause(Hang.NAMESAKES, WITH_OWNERS, "deadlock", "clerk and clerk"),
                cause(Hang.MIXED_RING, WITH_OWNERS, "deadlock", RING),
                cause(Hang.WOKEN_RING, ALL, "deadlock", RING),
                cause(Hang.CLASS_RING, JSTACK, "deadlock", "opens-rates and opens-taxes", "3 threads are stuck"),
                cause(Hang.CLASS_AND_MONITOR, JSTACK, "deadlock", "opens-menu and bookkeeper"),
                cause(Hang.VIRTUAL_RING, FILES, "deadlock", RING),
                cause(Hang.UPGRADE, ALL, "lock-contention", "3 guest threads", "read lock", "behind editor"),
                cause(Hang.STARVED_POOL, ALL, "stalled-work", "4 kitchen threads", "all the workers of their pool"),
                cause(Hang.EMPTY_POOL, ALL, "pool-wait", "8 guest threads", "a connection, in Hang.borrowConnection"),
                cause(Hang.SLOW_LOAD, ALL, "lock-contention", "4 guest threads", "by fetcher, reading from a socket"),
                cause(Hang.FULL_PIPE, ALL, "lock-contention", "5 guest threads", "by first-writer, writing"),
                cause(Hang.FORGOTTEN_UNLOCK, List.of(Layout.JSTACK), "lock-contention", "5 guest threads", "jstack -l"),
                cause(Hang.FORGOTTEN_UNLOCK, List.of(Layout.JSTACK_WITH_LOCKS), "lock-contention", "without unlocking"),
                cause(Hang.JOIN_INSIDE_MONITOR, ALL, "lock-contention", "cleaner was waiting", "held by closer"),
                cause(Hang.VIRTUAL_SLEEPER, FILES, "lock-contention", "by auditor, sleeping in Hang.holdLedgerAsleep"),
                cause(Hang.VIRTUAL_SLEEPER, JSTACK, "lock-contention", "3 guest threads", "may be a virtual thread"),
                cause(Hang.VIRTUAL_SPINNER, WITH_VIRTUAL, "lock-contention", "computing in Hang.holdLedgerComputing"),
                cause(Hang.VIRTUAL_SPINNER, List.of(Layout.THREAD_INFO), "lock-contention", "held by auditor"),
                cause(Hang.PINNED_CARRIERS, ALL, "carriers-taken", "every carrier thread (2)"));
    }

    private static Arguments cause(Hang hang, List<Layout> layouts, String rule, String... parts) {
        return Arguments.of(hang, layouts, rule, parts);
    }

    private static List<Finding> findings(Hang hang, Layout layout) {
        return Findings.of(Scope.of(Recorded.load(HungProgram.dump(hang, layout)))).stream()
                .filter(Finding::recorded)
                .toList();
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("causes")
    void theFirstFindingNamesTheCause(Hang hang, List<Layout> layouts, String rule, String[] parts) {
        for (Layout layout : layouts) {
            assertThat(findings(hang, layout)).as(layout.name()).first().satisfies(first -> {
                assertThat(first.title()).contains(parts);
                assertThat(first.rule()).isEqualTo(rule);
                assertThat(first.severity()).isNotEqualTo(Finding.Severity.INFO);
            });
        }
    }

    @ParameterizedTest
    @EnumSource(Layout.class)
    void idleThreadsRaiseNothing(Layout layout) {
        assertThat(findings(Hang.IDLE, layout)).isEmpty();
    }

    @Test
    void threadsThatWillGiveUpAreDeadlockedOnlyIfASecondDumpShowsThem() {
        Recording one = Recorded.load(HungProgram.dump(Hang.TIMED_RING, Layout.JSTACK_WITH_LOCKS));
        assertThat(Findings.of(Scope.of(one))).first().satisfies(first -> {
            assertThat(first.severity()).isEqualTo(Finding.Severity.INFO);
            assertThat(first.title()).contains("whose waits all have a timeout");
        });

        ThreadDump dump = one.facts().dumps().getFirst();
        Facts twice = new Facts.Builder()
                .add(dump)
                .add(new ThreadDump(dump.timeNanos() + 1, dump.entries(), true))
                .build();
        Recording two = new Recording(one.origin(), one.span(), one.threads(), List.of(), twice, List.of());
        assertThat(Findings.of(Scope.of(two)).getFirst().detail()).contains("deposit waits, with a timeout,");
    }

    @Test
    void aDeadlockWhoseThreadsKeepTryingIsToldOnce() {
        Scope scope = Scope.of(Recorded.load(RetryingRing.file()));

        assertThat(Findings.of(scope))
                .filteredOn(finding -> finding.severity() != Finding.Severity.INFO)
                .extracting(Finding::rule)
                .containsExactly("deadlock");
    }

    @Test
    void aDumpThatCannotShowTheCauseSaysWhichOneWould() {
        assertThat(findings(Hang.VIRTUAL_RING, Layout.JSTACK).getFirst().detail())
                .contains("Thread.dump_to_file");
        assertThat(findings(Hang.LOCK_RING, Layout.FILE_JSON).getFirst().detail())
                .contains("jstack -l");
    }

    @Test
    void threadsGivesEachThreadsStateInTheDump() throws IOException {
        JsonNode threads = Cli.json("threads", HungProgram.dump(Hang.SLOW_LOAD, Layout.JSTACK))
                .get("threads");

        assertThat(Cli.row(threads, "name", "guest-1").get("state").asText()).isEqualTo("blocked");
        assertThat(Cli.row(threads, "name", "fetcher").get("state").asText()).isEqualTo("io");
    }
}
