package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.model.facts.Activities;
import contrail.model.facts.CpuLoad;
import contrail.model.facts.Pauses;
import contrail.model.facts.Samples;
import contrail.model.facts.ThreadDump;
import contrail.model.facts.ThreadLoad;
import contrail.model.facts.Waits;
import contrail.model.findings.Finding;
import contrail.model.findings.Findings;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.Frame;
import contrail.model.table.Method;
import contrail.model.table.TableBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule fires past its limit, and stays quiet below it. */
class FindingsTest {
    private static final long MILLI = Constructed.MILLI;

    @TempDir
    Path folder;

    private static List<String> rules(Recording recording) {
        return Findings.of(Scope.of(recording)).stream()
                .filter(Finding::recorded)
                .map(Finding::rule)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "lock-contention, 600, 100",
        "slow-io, 600, 100",
        "long-pause, 250, 50",
        "pinned-virtual-thread, 30, 5",
        "cpu-saturation, 95, 60",
        "busy-thread, 95, 60",
        "data-loss, 1, 0",
        "truncated-stacks, 50, 2",
        "unfinished-wait, 600, 100",
        "deadlock, 1, 0"
    })
    void aRuleFiresOnlyPastItsLimit(String rule, int loud, int quiet) {
        assertThat(rules(situation(rule, loud))).containsExactly(rule);
        assertThat(rules(situation(rule, quiet))).isEmpty();
    }

    private static Recording situation(String rule, int amount) {
        Constructed made = new Constructed();
        EventTable one = made.table().add(0, amount * MILLI, 1, 0).build();
        Column zeros = Column.constant(100, 0);
        switch (rule) {
            case "lock-contention" -> made.waited(Waits.Kind.MONITOR_ENTER, 1, 0, amount * MILLI, "Ledger", 2);
            case "slow-io" -> made.waited(Waits.Kind.FILE_WRITE, 1, 0, amount * MILLI, "log", 0);
            case "long-pause" -> made.facts().add(new Pauses(Pauses.Kind.GC, one, zeros));
            case "pinned-virtual-thread" -> made.facts().add(new Activities(Activities.Kind.PINNED, one, zeros));
            case "cpu-saturation" -> {
                float[] load = new float[10];
                Arrays.fill(load, amount / 100f);
                made.facts()
                        .cpuLoad(new CpuLoad(
                                LongStream.rangeClosed(1, 10)
                                        .map(second -> second * 1000 * MILLI)
                                        .toArray(),
                                load,
                                new float[10],
                                load,
                                2,
                                Double.NaN));
            }
            case "busy-thread" ->
                made.facts()
                        .threadLoad(ThreadLoad.of(
                                made.table(ThreadLoad.CORES)
                                        .add(0, 10_000 * MILLI, 1, 0)
                                        .set(0, Double.doubleToLongBits(amount / 100.0))
                                        .build(),
                                null));
            case "unfinished-wait" ->
                made.facts()
                        .add(new ThreadDump(
                                amount * MILLI,
                                List.of(
                                        new ThreadDump.Entry(1, ThreadState.BLOCKED, List.of(), "A", 1, 0),
                                        new ThreadDump.Entry(2, ThreadState.BLOCKED, List.of(), "A", 1, 0)),
                                true));
            case "data-loss" -> made.facts().lostBytes(amount);
            case "truncated-stacks" -> {
                TableBuilder samples = made.table();
                IntStream.range(0, 100)
                        .forEach(i -> samples.add(
                                i,
                                0,
                                1,
                                i < amount ? made.symbols().internStack(List.of(new Frame(Method.TRUNCATED, 0))) : 0));
                made.facts().add(new Samples(Samples.Kind.CPU, samples.build(), Column.constant(100, 1), zeros, 0));
            }
            default ->
                made.facts()
                        .add(new ThreadDump(
                                1,
                                List.of(
                                        new ThreadDump.Entry(1, ThreadState.BLOCKED, List.of(), "A", 1, 2),
                                        new ThreadDump.Entry(2, ThreadState.BLOCKED, List.of(), "B", 2, amount)),
                                true));
        }
        return made.build(2, 10_000 * MILLI);
    }

    @Test
    void traceRulesFireOnLeaksAndFailuresOnly() throws IOException {
        String open =
                "1 1 jcl_java.2 - io_handleOpen(filename=f, access=0x0, sharing=0x0, creation=0x0, attributes=0x0, handle=7)\n";
        assertThat(rules(Recorded.load(TraceLayout.PRINT.write(
                        folder.resolve("bad"), open + "2 1 j9jvmti.122 < PopFrame returning 13"))))
                .containsExactly("unclosed-handle", "jvmti-failure");
        assertThat(
                        rules(
                                Recorded.load(
                                        TraceLayout.PRINT.write(
                                                folder.resolve("good"),
                                                open
                                                        + "2 1 j9jvmti.122 < PopFrame returning 0\n3 1 jcl_java.0 - io_fileDescriptorClose(handle=7)"))))
                .isEmpty();
    }

    @Test
    void aRuleWithoutItsEventsSaysHowToRecordThem() throws IOException {
        Path file = TraceLayout.PRINT.write(folder.resolve("log"), "1 1 j9vm.1 - anything");
        JsonNode finding =
                Cli.row(Cli.json("findings", "--fail-on", "info", file).get("findings"), "rule", "lock-contention");
        assertThat(finding.get("title").asText() + finding.get("detail").asText())
                .contains("not recorded", "-Xtrace:");
    }

    @ParameterizedTest
    @CsvSource({"healthy, warning, 0", "convoy, warning, 1", "convoy, critical, 0", "deadlock, critical, 1"})
    void failOnGivesTheExitStatus(String workload, String severity, int status) {
        Cli result = Cli.run("findings", "--fail-on", severity, Recorded.file(workload));
        assertThat(result.status()).as(result.out()).isEqualTo(status);
    }
}
