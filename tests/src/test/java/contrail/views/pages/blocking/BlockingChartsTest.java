package contrail.views.pages.blocking;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Incident;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Waits;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Ownership;
import contrail.model.topics.waiting.LockListings;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import contrail.views.graph.Graph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the graph of waits and the chart of one monitor hold. */
class BlockingChartsTest {
    private static final long MILLI = Constructed.MILLI;

    private static BlockingChart chart(Recording recording) {
        return BlockingChart.of(Scope.of(recording), Drawn.DISPLAY.text());
    }

    private static Drawn graph(Recording recording) {
        return Drawn.of(chart(recording));
    }

    private static List<String> culprits(Recording recording) {
        return chart(recording).layout().graph().vertices().stream()
                .filter(vertex -> vertex.role() == Graph.Role.CULPRIT)
                .map(Graph.Vertex::label)
                .toList();
    }

    /** Follows the first arrow out of each node. */
    private static List<Graph.Edge> pathFrom(Graph graph, String label) {
        int start = graph.vertices().stream().map(Graph.Vertex::label).toList().indexOf(label);
        return Stream.iterate(
                        arrowFrom(graph, start),
                        Optional::isPresent,
                        edge -> arrowFrom(graph, edge.orElseThrow().to()))
                .limit(graph.edges().size())
                .map(Optional::orElseThrow)
                .toList();
    }

    private static Optional<Graph.Edge> arrowFrom(Graph graph, int vertex) {
        return graph.edges().stream().filter(edge -> edge.from() == vertex).findFirst();
    }

    private static void assertRunsThrough(Drawn drawn, String... labels) {
        assertThat(Stream.of(labels).map(label -> drawn.text(label).x()).toList())
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void aChainRunsFromLeftToRightAndEndsAtTheCulprit() {
        Drawn drawn = graph(Recorded.of("chain"));

        assertRunsThrough(drawn, "checkout", "Cart", "pricing", "Ledger", "refresher");
        assertThat(culprits(Recorded.of("chain"))).containsOnly("refresher");
        assertThat(drawn.prose()).contains("held by refresher, sleeping");
        assertThat(drawn.hitOn("Ledger").subject())
                .isInstanceOfSatisfying(
                        Focus.Stall.class,
                        focus -> assertThat(focus.id().resource().name()).endsWith("Ledger"));
    }

    @Test
    void aPoolRunsFromItsWaitersToTheHoldingCodeAndItsPeer() throws IOException {
        Recording sample = Recorded.load(Sample.files().getFirst());
        Drawn drawn = graph(sample);
        Graph graph = chart(sample).layout().graph();
        List<Graph.Edge> path = pathFrom(graph, "10 request threads");

        assertThat(path)
                .map(edge -> graph.vertices().get(edge.to()).label().replaceFirst(":\\d+$", ""))
                .containsExactly("connection", "Shop.monthlyReport", "localhost");
        assertThat(path)
                .as("only the holder is inferred")
                .map(Graph.Edge::dashed)
                .containsExactly(false, true, false);
        assertRunsThrough(drawn, "10 request threads", "connection", "Shop.monthlyReport");
        assertThat(culprits(sample)).containsExactly("Shop.monthlyReport", "auditor", "rate-refresher");
        assertThat(Stream.of("connection", "Ledger", "Cart")
                        .map(name -> drawn.text(name).baseline())
                        .toList())
                .as("the costliest is at the top")
                .isSorted();
    }

    @Test
    void aHolderThatWaitedLongerThanItsVictimIsDrawnOnce() {
        Drawn drawn = graph(new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 200 * MILLI, 900 * MILLI, "Cart", 2)
                .waited(Waits.Kind.MONITOR_ENTER, 2, 0, 900 * MILLI, "Ledger", 3)
                .build(3, 1000 * MILLI));

        assertRunsThrough(drawn, "t1", "Cart", "t2", "Ledger", "t3");
        assertThat(drawn.strings()).containsOnlyOnce("t2");
    }

    @Test
    void aCrowdThatAHolderWaitsInIsStillDrawn() {
        Constructed made = new Constructed().waited(Waits.Kind.MONITOR_ENTER, 1, 200 * MILLI, 900 * MILLI, "Cart", 2);
        IntStream.rangeClosed(2, 8)
                .forEach(thread -> made.waited(Waits.Kind.MONITOR_ENTER, thread, 0, 900 * MILLI, "Ledger", 9));

        assertThat(graph(made.build(9, 1000 * MILLI)).strings()).contains("t1", "Cart", "7 t threads", "Ledger");
    }

    @Test
    void groupsOfWaitersWithTheSameWordsStayApart() {
        Constructed made = new Constructed();
        for (int thread = 1; thread <= 4; thread++) {
            made.waited(Waits.Kind.MONITOR_ENTER, thread, 0, 900 * MILLI, thread <= 2 ? "Ledger" : "Cart", 5);
        }

        assertThat(graph(made.build(5, 1000 * MILLI)).strings())
                .filteredOn("2 t threads"::equals)
                .hasSize(2);
    }

    @Test
    void aLargePoolAndManySmallMonitorsFold() {
        Constructed made = new Constructed();
        IntStream.rangeClosed(2, 30)
                .forEach(thread -> made.waited(Waits.Kind.MONITOR_ENTER, thread, 0, 900 * MILLI, "Ledger", 1));
        IntStream.rangeClosed(2, 9)
                .forEach(thread ->
                        made.waited(Waits.Kind.MONITOR_ENTER, thread, 1000 * MILLI, 1100 * MILLI, "Small" + thread, 1));
        Drawn drawn = graph(made.build(30, 2000 * MILLI));

        assertThat(drawn.strings()).contains("29 t threads", "Ledger", "t1").doesNotContain("t7", "Small7");
        assertThat(drawn.prose()).contains("8 smaller stalls left out");
    }

    @Test
    void aDeadlockAndAFreezeComeFromTheDump() {
        assertThat(graph(Recorded.of("deadlock")).strings())
                .contains(
                        "left",
                        "right",
                        "deadlocked",
                        "bystander",
                        "stuck behind it",
                        "Deadlock",
                        "a lock of Workloads")
                .noneMatch(text -> text.contains("Sync"));
        Drawn frozen = graph(Recorded.of("frozen"));
        assertRunsThrough(frozen, "Cart", "pricing", "Ledger", "refresher");
        assertThat(frozen.strings()).contains("sleeping in Workloads.frozen").doesNotContain("Deadlock");
        assertThat(frozen.lines()).as("times from a dump are inferred").anyMatch(Drawn.Line::dashed);
    }

    @Test
    void aDeadlockStaysRedInFocus() {
        Recording recording = Incident.recording();
        Focus ring = new Focus.Ring(Deadlock.of(Scope.of(recording)).getFirst());

        Drawn drawn = Drawn.of(chart(recording).onScreen(Camera.FIT, ring));

        assertThat(drawn.lines(Drawn.PALETTE.danger())).hasSize(4);
    }

    @Test
    void anInstantCountsThreadsAndAnEmptyGraphSaysWhy() {
        Scope scope = Scope.of(new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 10, 50, "A", 3)
                .waited(Waits.Kind.MONITOR_ENTER, 2, 20, 60, "A", 1)
                .build(3, 100));
        Drawn instant = Drawn.of(BlockingChart.atInstant(scope, 30, Drawn.DISPLAY.text()));

        assertThat(instant.prose()).contains("2 t threads were waiting for the monitor of A", "held by t3");
        assertThat(instant.strings()).contains("2 threads", "t3").doesNotContain("t1");
        assertThat(Drawn.of(BlockingChart.of(scope.with(new TimeRange(70, 90)), Drawn.DISPLAY.text()))
                        .prose())
                .contains("in this selection");
    }

    @Test
    void aMonitorShowsItsHoldersAboveItsQueue() {
        Recording recording = new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 100 * MILLI, 500 * MILLI, "A", 3)
                .waited(Waits.Kind.MONITOR_ENTER, 2, 300 * MILLI, 700 * MILLI, "A", 1)
                .build(3, 1000 * MILLI);
        Drawn drawn = Drawn.of(new MonitorChart(
                Scope.of(recording),
                recording.span(),
                Ownership.of(recording).monitors().getFirst()));
        assertThat(drawn.strings()).containsSubsequence("t3", "t1", "Queue, 0 to 2");
        assertThat(drawn.hit("Queue: 2").tooltip()).isEqualTo("Queue: 2");
        assertThat(drawn.pointOf("Queue: 2").x())
                .isBetween(drawn.text("t3").x(), drawn.text("t1").x());
    }

    @Test
    void theLegendSpeaksOfStallsLeftOutOnlyIfThereAreAny() {
        Recording recording = new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 0, 900 * MILLI, "Ledger", 2)
                .build(2, 1000 * MILLI);

        assertThat(graph(recording).prose()).contains("Ledger").doesNotContain("left out");
    }

    @Test
    void everyHolderOfAMonitorSaysWhatItMostlyDid() {
        Constructed made = new Constructed();
        for (int holder = 1; holder <= 12; holder++) {
            made.waited(Waits.Kind.MONITOR_ENTER, 12 + holder, 0, 900 * MILLI, "Lock" + holder, holder);
            made.waited(Waits.Kind.FILE_WRITE, holder, 0, 900 * MILLI, "audit.log", 0);
        }
        Blocking blocking = Blocking.of(Scope.of(made.build(24, 1000 * MILLI)));

        assertThat(LockListings.rootCauses(blocking).rows())
                .extracting(LockListings.Cause::doing)
                .hasSize(12)
                .containsOnly("writing audit.log");
    }

    @Test
    void deadlocksThatAreNotDrawnAreCounted(@TempDir Path folder) throws IOException {
        StringBuilder dump = new StringBuilder("Full thread dump OpenJDK 64-Bit Server VM (25 mixed mode):\n\n");
        for (int thread = 0; thread < 12; thread++) {
            dump.append(
                    """
        "t%d" #%d prio=5 os_prio=0 tid=0x%x nid=0x%x waiting for monitor entry
           java.lang.Thread.State: BLOCKED (on object monitor)
        \tat shop.Bank.pay(Bank.java:2)
        \t- waiting to lock <0x%x> (a shop.Account)
        \t- locked <0x%x> (a shop.Account)

        """.formatted(thread, 20 + thread, 100 + thread, 200 + thread, 4096 + (thread ^ 1), 4096 + thread));
        }
        Recording recording = Recorded.load(Files.writeString(folder.resolve("dump.txt"), dump));

        assertThat(graph(recording).prose()).contains("2 more deadlocks left out");
    }
}
