package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.JstackSeries;
import contrail.fixtures.Recorded;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.dumps.DumpText;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.WaitNode;
import contrail.model.threads.wording.DumpSeriesWording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DumpsCommandTest {
    @TempDir
    Path folder;

    @Test
    void countsEveryDumpAndGroupsTheLast() throws IOException {
        JsonNode result = dumps(JstackSeries.freeze());

        assertThat(result.get("dumps")).hasSize(12);
        assertThat(result.at("/dumps/11").toString())
                .isEqualTo(
                        "{\"time\":\"2026-03-02T14:04:50Z\",\"threads\":17,\"running\":1,\"stalled\":13,\"idle\":3}");
        assertThat(rows(result, "groups", "count", "state", "idle"))
                .containsExactly(
                        "12 blocked false", "1 running false", "1 io false", "2 parked true", "1 running true");
        assertThat(result.at("/groups/0/threads").valueStream().map(JsonNode::asText))
                .startsWith("request-1", "request-2");
        assertThat(result.at("/groups/0/stack/0").asText()).contains("shop.Rates.get");
        assertThat(result.get("headline").asText())
                .contains("12 threads wait behind refresher", "indexer uses CPU", "13 threads are at the same place");
    }

    @Test
    void tellsASpinningThreadFromAHungOneAndLeavesIdleOnesOut() throws IOException {
        JsonNode result = dumps(JstackSeries.freeze());

        assertThat(rows(result, "stuck", "thread", "dumps", "progress", "cpuNanos"))
                .hasSize(14)
                .startsWith("indexer 9 spinning 72000000000", "refresher 6 still 0", "request-1 6 still 0")
                .endsWith("request-12 3 still 0");
    }

    @Test
    void aStayEndsWhereTheThreadIsSeenElsewhereAndSaysWhatCpuTimesCannotRuleOut() throws IOException {
        JstackSeries series = new JstackSeries();
        for (int dump = 0; dump < 3; dump++) {
            series.dump()
                    .thread("moved", JstackSeries.RUNNABLE, dump, dump < 2 ? "shop.A.first:1" : "shop.A.second:1")
                    .thread("back", JstackSeries.BLOCKED, 0, dump == 1 ? "shop.B.take:2" : "shop.B.take:1")
                    .thread("returning", JstackSeries.BLOCKED, 500L * dump, "shop.C.take:1")
                    .thread("untimed", JstackSeries.BLOCKED, -1, "shop.D.take:1");
        }

        assertThat(rows(dumps(series), "stuck", "thread", "progress", "cpuNanos"))
                .containsExactly("untimed unknown null", "returning working 1000000000");
    }

    @Test
    void aRunnableThreadInASelectorIsIdleUnlessItBurnsCpu() throws IOException {
        JstackSeries series = new JstackSeries();
        String[] select = {
            "sun.nio.ch.SelectorImpl.processReadyEvents:1",
            "sun.nio.ch.SelectorImpl.lockAndDoSelect:1",
            "shop.Loop.run:1"
        };
        for (int dump = 0; dump < 3; dump++) {
            series.dump()
                    .thread("calm", JstackSeries.RUNNABLE, dump, select)
                    .thread("wild", JstackSeries.RUNNABLE, 9_900L * dump, select);
        }

        JsonNode result = dumps(series);

        assertThat(rows(result, "stuck", "thread", "progress")).containsExactly("wild spinning");
        assertThat(rows(result, "groups", "threads", "idle")).containsExactly("[\"wild\"] false", "[\"calm\"] true");
    }

    @Test
    void aHolderIsNotIdleEvenWhereItsFramesWaitForWork() throws IOException {
        JstackSeries series = new JstackSeries()
                .dump()
                .thread(
                        "keeper",
                        JstackSeries.PARKED,
                        0,
                        "jdk.internal.misc.Unsafe.park:1",
                        "java.util.concurrent.ThreadPoolExecutor.getTask:1",
                        JstackSeries.holds("Till"))
                .thread("buyer", JstackSeries.BLOCKED, 0, "shop.Buy.pay:1", JstackSeries.wants("Till"));

        assertThat(rows(dumps(series), "groups", "idle")).containsExactly("false", "false");
    }

    @Test
    void theTreeHasRingsChainsAndWaitsWithoutAHolder() throws IOException {
        JsonNode result = dumps(tangle());

        assertThat(rows(result, "tree", "kind", "depth", "thread", "holder", "behind", "deadlocked"))
                .containsExactly(
                        "ring 0 null null 3 true",
                        "thread 1 right left 1 true",
                        "thread 2 late right 0 false",
                        "thread 1 left right 0 true",
                        "thread 0 root null 3 false",
                        "thread 1 middle root 2 false",
                        "thread 2 leaf-1 middle 0 false",
                        "thread 2 leaf-2 middle 0 false",
                        "unknown-holder 0 null null 1 false",
                        "thread 1 orphan null 0 false");
        assertThat(result.get("headline").asText())
                .contains("Deadlock: left and right wait for each other, with 1 more thread behind.");
        assertThat(result.get("notes").toString()).contains("One dump cannot show");
    }

    @Test
    void aChosenThreadKeepsWhatIsAboveAndUnderIt() throws IOException {
        assertThat(rows(dumps(tangle(), "--thread", "leaf-2"), "tree", "thread"))
                .containsExactly("root", "middle", "leaf-2");
        assertThat(rows(dumps(tangle(), "--thread", "middle"), "tree", "thread"))
                .containsExactly("root", "middle", "leaf-1", "leaf-2");
        assertThat(rows(dumps(tangle(), "--thread", "late"), "tree", "thread"))
                .containsExactly("null", "right", "late", "left");
    }

    @Test
    void aRingOfTimedWaitsIsNoDeadlockAndAnInferredHolderIsMarked() {
        List<Frame> timed =
                List.of(new Frame(new Method("java.util.concurrent.locks.LockSupport", "parkNanos", ""), 0));
        ThreadDump.Extras inferred = new ThreadDump.Extras(false, true, 0, Column.ABSENT, Column.ABSENT, "", List.of());
        Recording recording = recording(
                4,
                List.of(
                        new ThreadDump.Entry(1, ThreadState.PARKED, timed, "Lock", 1, 2),
                        new ThreadDump.Entry(2, ThreadState.PARKED, timed, "Lock", 2, 1),
                        new ThreadDump.Entry(3, ThreadState.BLOCKED, List.of(), "shop.Till", 3, 4, inferred)));

        List<WaitNode> tree = WaitNode.in(SelectedDumps.of(Scope.of(recording)), 0);

        assertThat(tree).noneMatch(WaitNode::deadlocked);
        assertThat(tree)
                .map(node -> DumpSeriesWording.subject(node, recording))
                .containsExactly("Ring of waits", "t1", "t2", "t4", "t3");
        assertThat(DumpSeriesWording.detail(tree.get(3), recording)).isEqualTo("not listed in the dump");
        assertThat(DumpSeriesWording.detail(tree.get(4), recording)).endsWith("behind t4 (inferred)");
        assertThat(DumpText.of(recording, tree.get(1).threads(), Drawn.DISPLAY.text()))
                .containsExactly("\"t1\" parked", "\tat " + timed.getFirst());
    }

    @Test
    void aVeryLongChainDoesNotOverflowTheStack() {
        int threads = 20_000;
        List<ThreadDump.Entry> entries = IntStream.rangeClosed(1, threads)
                .mapToObj(thread ->
                        new ThreadDump.Entry(thread, ThreadState.BLOCKED, List.of(), "Link", thread, thread - 1))
                .toList();

        List<WaitNode> tree = WaitNode.in(SelectedDumps.of(Scope.of(recording(threads, entries))), 0);

        assertThat(tree.getFirst().behind()).isEqualTo(threads);
        assertThat(tree.getLast().depth()).isEqualTo(threads);
    }

    @Test
    void theRangeChoosesTheDumpsAndCutsAStay() throws IOException {
        JsonNode result = dumps(JstackSeries.freeze(), "--from", "40s", "--to", "50s");

        assertThat(result.get("dumps")).hasSize(2);
        assertThat(result.get("tree")).isEmpty();
        assertThat(rows(result, "stuck", "thread", "dumps")).containsExactly("indexer 2");
        assertThat(dumps(JstackSeries.freeze(), "--from", "41s", "--to", "42s")
                        .get("headline")
                        .asText())
                .isEqualTo("There is no thread dump in this range.");
    }

    @Test
    void readsTheDumpsInsideAFlightRecording() throws IOException {
        JsonNode result = Cli.json("dumps", Recorded.file("deadlock"));

        assertThat(rows(result, "tree", "kind", "deadlocked")).startsWith("ring true");
    }

    @Test
    void secretsInNamesAreMasked() throws IOException {
        Path file = new JstackSeries()
                .dump()
                .thread("sync token=hunter2", JstackSeries.BLOCKED, 0, "shop.A.b:1")
                .write(folder);
        Path report = folder.resolve("report.html");
        Cli.run("report", "--out", report, file);

        assertThat(Cli.json("dumps", file).toString()).contains("sync token=").doesNotContain("hunter2");
        assertThat(report)
                .content()
                .contains("Threads by dump", "Threads with the same stack")
                .doesNotContain("hunter2");
    }

    @Test
    void aLongNameIsCutInSentencesWithoutBaringItsSecret() throws IOException {
        String name = "x-".repeat(17) + " http://me:hunter2hunter2hunter2@example.org/" + "y/".repeat(50);
        JsonNode result = dumps(new JstackSeries()
                .dump()
                .thread(name, JstackSeries.RUNNABLE, 0, "shop.A.b:1", JstackSeries.holds("Till"))
                .thread("buyer", JstackSeries.BLOCKED, 0, "shop.A.c:1", JstackSeries.wants("Till")));

        assertThat(result.get("headline").asText())
                .contains("…, which is running")
                .doesNotContain("hunter", "y/y");
    }

    private static JstackSeries tangle() {
        JstackSeries series = new JstackSeries().dump().idle("bystander");
        series.thread("root", JstackSeries.RUNNABLE, 0, "shop.Work.sum:1", JstackSeries.holds("Top"));
        for (String wait : List.of(
                "left Shelf Till",
                "right Till Shelf",
                "late Shelf Own1",
                "middle Top Mid",
                "leaf-1 Mid Own2",
                "leaf-2 Mid Own3",
                "orphan Lost Own4")) {
            List<String> words = List.of(wait.split(" "));
            series.thread(
                    words.get(0),
                    JstackSeries.BLOCKED,
                    0,
                    "shop.Work.inner:1",
                    JstackSeries.wants(words.get(1)),
                    "shop.Work.outer:1",
                    JstackSeries.holds(words.get(2)));
        }
        return series;
    }

    private static Recording recording(int threads, List<ThreadDump.Entry> entries) {
        Constructed constructed = new Constructed();
        constructed.facts().add(new ThreadDump(0, entries, true));
        return constructed.build(threads, 0);
    }

    private JsonNode dumps(JstackSeries series, String... options) throws IOException {
        return Cli.json(Stream.concat(Stream.of("dumps", series.write(folder).toString()), Stream.of(options))
                .toArray());
    }

    private static List<String> rows(JsonNode result, String table, String... columns) {
        return result.get(table)
                .valueStream()
                .map(row -> Stream.of(columns)
                        .map(row::get)
                        .map(value -> value.isArray() ? value.toString() : value.asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
