package contrail.views.tools.details;

import static contrail.fixtures.Constructed.MILLI;
import static contrail.fixtures.Incident.spanAt;
import static contrail.fixtures.Incident.thread;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Incident;
import contrail.fixtures.Outage;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Field;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.StallKind;
import contrail.views.focus.Focus;
import contrail.views.kit.Block;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
    private final Recording recording = Incident.recording();
    private final Scope whole = Scope.of(recording);

    @Test
    void theSelectionIsSplitByStateAndByCause() {
        List<Block> parts = withoutExamples(explain(Focus.none()));
        assertThat(parts)
                .startsWith(Block.title("Whole recording"), Block.sentence("1.00 s of 6 threads"))
                .contains(share("Blocked", ThreadState.BLOCKED, 2910))
                .endsWith(
                        Block.heading("By cause"),
                        share(
                                "blocked on Fork in Report.render, inferred from thread dumps",
                                ThreadState.BLOCKED,
                                1000),
                        share(
                                "blocked on Knife in Report.render, inferred from thread dumps",
                                ThreadState.BLOCKED,
                                1000),
                        share("blocked on Ledger", ThreadState.BLOCKED, 910),
                        share("running, inferred from samples or CPU load", ThreadState.RUNNING, 200),
                        Block.heading("Idle, waiting for work"),
                        share("sleeping", ThreadState.IDLE, 500));
    }

    @Test
    void causesNameTheResourceAndItsSiteAndKeepIdleTimeApart() {
        Scope worker = Scope.of(Outage.recording()).with(ThreadFilter.of(Outage.FIRST_WORKER));
        assertThat(withoutExamples(
                        Explanation.of(worker, new Focus.OneThread(Outage.FIRST_WORKER), Drawn.DISPLAY, _ -> "")))
                .endsWith(
                        Block.heading("Thread time by state"),
                        new Block.Share("Parked", ThreadState.PARKED, 200 * MILLI, 1000 * MILLI),
                        new Block.Share("Idle", ThreadState.IDLE, 800 * MILLI, 1000 * MILLI),
                        Block.heading("By cause"),
                        new Block.Share(
                                "waiting for a connection in Store.getConnection",
                                ThreadState.PARKED,
                                200 * MILLI,
                                1000 * MILLI),
                        Block.heading("Idle, waiting for work"),
                        new Block.Share(
                                "parked in ThreadPoolExecutor.getTask", ThreadState.IDLE, 800 * MILLI, 1000 * MILLI));
    }

    @Test
    void aParkIsTitledByWhatItWasFor() {
        Recording outage = Outage.recording();
        String worker = Outage.worker(1);
        assertThat(Explanation.of(Scope.of(outage), spanAt(outage, worker, 500), Drawn.DISPLAY, _ -> ""))
                .startsWith(Block.title(worker + " waiting for a connection"));
        assertThat(Explanation.of(Scope.of(outage), spanAt(outage, worker, 100), Drawn.DISPLAY, _ -> ""))
                .startsWith(Block.title(worker + " parked (idle)"));
    }

    @Test
    void oneSelectedThreadIsNamed() {
        Scope scope = new Scope(recording, Incident.millis(0, 200), ThreadFilter.of(thread(recording, "holder")));
        assertThat(Explanation.of(scope, Focus.none(), Drawn.DISPLAY, _ -> ""))
                .startsWith(Block.title("Selection"), Block.sentence("200 ms of holder"));
    }

    @Test
    void aWaitLeadsToItsHolder() {
        assertThat(explain(spanAt(recording, "worker-1", 300)))
                .startsWith(Block.title("worker-1 blocked on Ledger"))
                .contains(new Block.Pair("Duration", "500 ms"), new Block.Pair("500 ms", "holder", focusOn("holder")));
    }

    @Test
    void aCallShowsOnlyTheFlagsThatAreSet() {
        List<Block> parts = explain(new Focus.Event(
                new EventRef(recording.facts().calls().getFirst().table(), 0)));
        assertThat(parts)
                .startsWith(Block.title("Cart.checkOut"))
                .contains(new Block.Pair("Exit not recorded", "yes"))
                .doesNotContain(new Block.Pair("Left by exception", "no"));
    }

    @Test
    void aLineOfALogShowsItsStackAndItsSource() {
        assertThat(explain(new Focus.Event(new EventRef(recording.tables().getFirst(), 0))))
                .endsWith(
                        new Block.Stack(
                                "Stack",
                                new EventRef(recording.tables().getFirst(), 0).stack(),
                                "\tat shop.Report.render(Report.java:42)\n"),
                        new Block.Code("Source", List.of("  7 a b"), Set.of(), "  7   a    b"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "runner | 150 | runner running | Inferred from samples.",
                "runner | 350 | runner running | Inferred from the thread's CPU load of 1",
                "left | 950 | left blocked on Fork (inferred) | Inferred from the thread dump at "
            })
    void anInferredSpanSaysWhatItRestsOn(String thread, long millis, String title, String evidence) {
        assertThat(explain(spanAt(recording, thread, millis)))
                .startsWith(Block.title(title))
                .anyMatch(part ->
                        part instanceof Block.Paragraph(Block.Tone _, String text) && text.startsWith(evidence));
    }

    @Test
    void aThreadShowsItsLastDump() {
        assertThat(explain(focusOn("left")))
                .startsWith(Block.title("left"))
                .contains(new Block.Pair("Held by", "right", focusOn("right")));
    }

    @Test
    void aRootCauseListsItsVictims() {
        assertThat(explain(new Focus.Cause(Blocking.of(whole).rootCauses().getFirst())))
                .startsWith(Block.title("holder"))
                .contains(Block.Code.of("Threads held up", List.of("worker-1", "worker-2")));
    }

    @Test
    void aStallNamesItsWaitersAndWhatHeldThemUp() {
        Focus stall = stallOf(StallKind.MONITOR, "shop.Ledger");

        assertThat(explain(stall))
                .startsWith(
                        Block.title("Waiting for the monitor of Ledger"),
                        new Block.Pair("Waiters", "2 worker threads"),
                        new Block.Pair("Stalled", "910 ms in 2 waits"))
                .contains(Block.heading("What held them up"))
                .anyMatch(
                        part -> part instanceof Block.Pair pair && pair.value().equals("holder, sleeping"));
        assertThat(Explanation.of(whole.with(Incident.millis(0, 50)), stall, Drawn.DISPLAY, _ -> ""))
                .endsWith(Block.sentence("Nobody waited for it in this selection."));
    }

    @Test
    void aPauseIsCountedAndHasNoWaiters() {
        assertThat(explain(stallOf(StallKind.PAUSE, null)))
                .startsWith(Block.title("Waiting for the garbage collector"), new Block.Pair("Pauses", "1"))
                .noneMatch(
                        part -> part instanceof Block.Pair pair && pair.name().equals("Waiters"));
    }

    @Test
    void aLockListsItsHolders() {
        assertThat(explain(new Focus.Lock(Ownership.of(recording).monitors().getFirst())))
                .startsWith(Block.title("Ledger"))
                .contains(new Block.Pair("900 ms", "holder", focusOn("holder")));
    }

    @Test
    void aDeadlockShowsEachMembersStack() {
        assertThat(explain(new Focus.Ring(Deadlock.of(whole).getFirst())))
                .filteredOn(Block.Stack.class::isInstance)
                .map(part -> ((Block.Stack) part).heading())
                .containsExactly("left waits for Fork, held by right", "right waits for Knife, held by left");
    }

    @Test
    void aModuleListsWhatItExportsAndLeavesOutEmptyLists() {
        assertThat(explain(new Focus.Module("shop")))
                .contains(new Block.Pair("Version", "1.2"), new Block.Pair("Loader", "not recorded"))
                .endsWith(
                        Block.Code.of("Exports", List.of("shop.api to bank")),
                        Block.Code.of("Read by", List.of("bank")));
        assertThat(explain(new Focus.Module("absent"))).containsExactly(Block.title("absent"));
    }

    @Test
    void aFrameOfAFlameGraphIsCopiedAsAStackTrace() {
        assertThat(explain(new Focus.Code(List.of("shop.Main.main", "shop.Cart.pay"), "3 samples")))
                .containsExactly(
                        Block.title("Cart.pay"),
                        Block.sentence("3 samples"),
                        new Block.Stack(
                                "Stack",
                                List.of(
                                        new Frame(Method.named("shop.Cart.pay"), 0),
                                        new Frame(Method.named("shop.Main.main"), 0)),
                                "\tat shop.Cart.pay(Unknown Source)\n\tat shop.Main.main(Unknown Source)\n"));
    }

    private List<Block> explain(Focus focus) {
        return Explanation.of(whole, focus, Drawn.DISPLAY, event -> "  " + event.number(Field.LINE) + "   a    b");
    }

    private Focus stallOf(StallKind kind, @Nullable String name) {
        return Stalls.of(whole).all().stream()
                .filter(stall ->
                        stall.kind() == kind && Objects.equals(stall.resource().name(), name))
                .map(stall -> new Focus.Stall(stall.id()))
                .findFirst()
                .orElseThrow();
    }

    private Focus focusOn(String name) {
        return new Focus.OneThread(thread(recording, name));
    }

    private static Block share(String name, ThreadState state, long millis) {
        return new Block.Share(name, state, millis * MILLI, 6000 * MILLI);
    }

    @Test
    void aSecretInAThreadsNameIsMaskedInEveryPart() {
        TextOptions masked = TextOptions.masked(ZoneOffset.UTC);
        String name = "GET /?token=hunter2";
        assertThat(List.of(
                        Block.title(name),
                        Block.heading(name),
                        Block.sentence(name),
                        new Block.Pair("Thread", name),
                        new Block.Share(name, ThreadState.IDLE, 1, 1),
                        Block.Code.of(name, List.of(name))))
                .allSatisfy(part -> assertThat(part.masked(masked).toString())
                        .contains("token=")
                        .doesNotContain("hunter2"));
    }

    @Test
    void theHoldersOfAWaitAddUpToIt() {
        Constructed made = new Constructed();
        // The threads get the monitor in turn, 10 ms apart. Who released it to the first is not recorded.
        for (int thread = 1; thread <= 9; thread++) {
            made.waited(Waits.Kind.MONITOR_ENTER, thread, 0, thread * 10 * Constructed.MILLI, "A", thread - 1);
        }
        Recording queue = made.build(9, 90 * Constructed.MILLI);
        Focus lastWait = new Focus.Event(new EventRef(Ownership.of(queue).table(), 8));
        assertThat(Explanation.of(Scope.of(queue), lastWait, Drawn.DISPLAY, _ -> ""))
                .containsSequence(
                        Block.heading("Held by"),
                        new Block.Pair("10.0 ms", "t1", new Focus.OneThread(1)),
                        new Block.Pair("10.0 ms", "t2", new Focus.OneThread(2)),
                        new Block.Pair("10.0 ms", "t3", new Focus.OneThread(3)),
                        new Block.Pair("10.0 ms", "t4", new Focus.OneThread(4)),
                        new Block.Pair("40.0 ms", "4 other threads"),
                        new Block.Pair("10.0 ms", "not recorded"));
    }

    private static List<Block> withoutExamples(List<Block> parts) {
        return parts.stream()
                .map(part -> part instanceof Block.Share share
                        ? new Block.Share(share.name(), share.state(), share.nanos(), share.totalNanos())
                        : part)
                .toList();
    }
}
