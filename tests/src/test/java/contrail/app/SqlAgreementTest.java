package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.EveryField;
import contrail.fixtures.TraceLayout;
import contrail.model.ThreadState;
import contrail.model.export.catalog.SafeNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** SQL's counts and sums are those of the commands. With {@code -Dcontrail.corpus=FOLDER}, also on its files. */
class SqlAgreementTest {
    /** A query for one number, and how the same number is read from a command's JSON. */
    private record Figure(String sql, String command, ToLongFunction<JsonNode> read) {}

    private static Figure count(String from, String command, String key) {
        return new Figure(
                "SELECT count(*) FROM " + from, command, json -> json.get(key).size());
    }

    private static Figure sum(String sql, String command, String key, String pointer) {
        return new Figure(
                sql,
                command,
                json -> json.get(key)
                        .valueStream()
                        .mapToLong(row -> row.at(pointer).asLong())
                        .sum());
    }

    private static List<Figure> figures() {
        List<Figure> figures = new ArrayList<>(List.of(
                sum("SELECT sum(duration_nanos) FROM thread_states WHERE idle", "threads", "threads", "/idleNanos"),
                sum("SELECT sum(blocked_nanos) FROM holds", "locks", "edges", "/blockedNanos"),
                sum("SELECT sum(blocked_nanos) FROM holds WHERE inferred", "locks", "edges", "/inferredNanos"),
                sum(
                        "SELECT sum(duration_nanos) FROM waits WHERE kind = 'monitor_enter' AND NOT from_dumps",
                        "locks",
                        "monitors",
                        "/blockedNanos"),
                count("stalls", "stalls", "stalls"),
                sum("SELECT sum(stalled_nanos) FROM stalls", "stalls", "stalls", "/stalledNanos"),
                sum("SELECT sum(waits) FROM stalls", "stalls", "stalls", "/waits"),
                new Figure(
                        "SELECT sum(stalled_nanos) FROM stall_causes",
                        "stalls",
                        json -> json.get("stalls")
                                .valueStream()
                                .mapToLong(stall -> Cli.sum(stall.get("causes"), "nanos"))
                                .sum()),
                new Figure(
                        "SELECT count(*) FROM calls",
                        "calls",
                        json -> json.get("methods")
                                .valueStream()
                                .filter(row -> !row.get("timed").asBoolean())
                                .mapToLong(row -> row.get("calls").asLong())
                                .sum()),
                sum("SELECT sum(self_nanos) FROM calls WHERE complete", "calls", "methods", "/selfNanos"),
                count("handles", "io", "handles"),
                count("module_exports", "modules", "exports"),
                count("module_reads", "modules", "reads"),
                sum("SELECT count(*) FROM dump_threads", "dumps", "dumps", "/threads"),
                sum("SELECT count(*) FROM dump_threads WHERE stalled", "dumps", "dumps", "/stalled"),
                count("findings", "findings", "findings"),
                sum("SELECT sum(cost_nanos) FROM findings", "findings", "findings", "/costNanos")));
        for (ThreadState state : ThreadState.ALL) {
            String name = state.name().toLowerCase(Locale.ROOT);
            figures.add(sum(
                    "SELECT sum(duration_nanos) FROM thread_states WHERE state = '" + name + "'",
                    "threads",
                    "threads",
                    "/stateNanos/" + name));
        }
        for (String table : List.of("waits", "thread_states", "samples", "dump_threads")) {
            figures.add(new Figure(
                    "SELECT count(stack_id) FROM " + table + " ANTI JOIN stacks USING (recording, stack_id)",
                    "summary",
                    _ -> 0));
        }
        return figures;
    }

    private static List<Figure> eventCounts(JsonNode summary) {
        Map<String, Long> counts = new TreeMap<>();
        summary.get("recordings")
                .forEach(recording -> recording
                        .get("eventCounts")
                        .properties()
                        .forEach(count ->
                                counts.merge(count.getKey(), count.getValue().asLong(), Long::sum)));
        return counts.entrySet().stream()
                .filter(count -> count.getValue() > 0 && SafeNames.isTable(count.getKey()))
                .map(count ->
                        new Figure("SELECT count(*) FROM \"" + count.getKey() + "\"", "summary", _ -> count.getValue()))
                .toList();
    }

    private static JsonNode json(List<String> command, Object... arguments) throws IOException {
        return Cli.json(
                Stream.concat(command.stream(), Arrays.stream(arguments)).toArray());
    }

    private static void assertAgreement(Object... arguments) throws IOException {
        List<Figure> figures = figures();
        figures.addAll(eventCounts(json(List.of("summary"), arguments)));
        String query = figures.stream()
                .map(figure -> "coalesce((" + figure.sql + "), 0)")
                .collect(Collectors.joining(", ", "SELECT [", "] AS figures"));
        JsonNode found = json(List.of("sql", query), arguments).at("/rows/0/figures");
        Map<String, JsonNode> outputs = new HashMap<>();
        for (int index = 0; index < figures.size(); index++) {
            Figure figure = figures.get(index);
            if (!outputs.containsKey(figure.command)) {
                outputs.put(figure.command, json(List.of(figure.command), arguments));
            }
            assertThat(found.get(index).asLong())
                    .as(figure.sql)
                    .isEqualTo(figure.read.applyAsLong(outputs.get(figure.command)));
        }
    }

    @Test
    void onTheSample() throws IOException {
        assertAgreement("--demo");
    }

    @Test
    void onAPartOfTheSample() throws IOException {
        assertAgreement("--demo", "--from", "2s", "--to", "7.5s", "--thread", "*-*");
    }

    @Test
    void onEveryKindOfEvent() throws IOException {
        assertAgreement(EveryField.file());
    }

    @Test
    void onATrace(@TempDir Path folder) throws IOException {
        Path trace = Files.write(
                folder.resolve("calls.txt"),
                List.of(
                        TraceLayout.FORMATTER.line(
                                1_000, 0x1000, "mt.0", '>', 0, "shop/Till.pay()V bytecode method, this = 0x1"),
                        TraceLayout.FORMATTER.line(
                                2_000, 0x1000, "mt.0", '>', 0, "shop/Till.add()V bytecode method, this = 0x1"),
                        TraceLayout.FORMATTER.line(5_000, 0x1000, "mt.6", '<', 0, "shop/Till.add()V bytecode method")));
        assertAgreement(trace);
        assertThat(Cli.run("sql", "--csv", "SELECT method, complete FROM calls ORDER BY depth", trace)
                        .out()
                        .lines())
                .containsExactly("method,complete", "shop.Till.pay,false", "shop.Till.add,true");
    }

    @Test
    void onAThreadDump(@TempDir Path folder) throws IOException {
        Path dump = Files.writeString(folder.resolve("dump.txt"), """
        2026-03-02 10:00:00
        Full thread dump OpenJDK 64-Bit Server VM (25 mixed mode):

        "teller" #1 prio=5 tid=0x01 nid=1 waiting for monitor entry [0x01]
           java.lang.Thread.State: BLOCKED (on object monitor)
        \tat shop.Aa.pay(Till.java:1)
        \t- waiting to lock <0x10> (a shop.Till)

        "auditor" #2 prio=5 tid=0x02 nid=2 runnable [0x02]
           java.lang.Thread.State: RUNNABLE
        \tat shop.BB.pay(Till.java:1)
        \t- locked <0x10> (a shop.Till)

        """);
        assertAgreement(dump);
        // The names of the two classes have the same hash code.
        String query = "SELECT thread, holder, method FROM dump_threads JOIN stacks USING (stack_id) ORDER BY thread";
        assertThat(Cli.run("sql", "--csv", query, dump).out().lines())
                .containsExactly("thread,holder,method", "auditor,,shop.BB.pay", "teller,auditor,shop.Aa.pay");
    }

    @TestFactory
    Stream<DynamicTest> onTheCorpus() throws IOException {
        assumeTrue(System.getProperty("contrail.corpus") != null, "contrail.corpus is not set");
        List<Path> files = new ArrayList<>();
        for (String name : List.of("constructed", "dumps", "traces", "recordings")) {
            try (Stream<Path> entries = Files.walk(Path.of(System.getProperty("contrail.corpus"), name))) {
                entries.filter(Files::isRegularFile).sorted().forEach(files::add);
            }
        }
        return files.stream()
                .filter(file -> Cli.run("summary", file).status() == 0)
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> assertAgreement(file)));
    }
}
