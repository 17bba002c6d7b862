package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Golden;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Waits;
import contrail.model.diagnosis.Findings;
import contrail.model.export.catalog.Catalog;
import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Stalls;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold of every verdict, on the golden files and on seeded convoys. */
class InvariantsTest {
    private static final long MILLI = Constructed.MILLI;
    private static final long LENGTH = 20_000 * MILLI;
    private static final int HOLDER = 1;

    @ParameterizedTest
    @MethodSource("contrail.fixtures.Golden#all")
    void everyRouteToTheStalledTimeAgrees(Path file) {
        Random random = new Random(file.getFileName().toString().hashCode());
        Recording recording = Golden.recordings(file).getFirst();
        long start = recording.span().startNanos()
                + (long) (random.nextDouble() * recording.span().lengthNanos() / 2);
        Scope scope = Scope.of(recording)
                .with(
                        random.nextBoolean()
                                ? TimeRange.ALWAYS
                                : new TimeRange(start, recording.span().endNanos()));
        long stalled = Stalls.of(scope).stalledNanos();

        assertThat(CallTree.of(scope, Measure.STALLED).root().total())
                .as("stacks of " + recording.name())
                .isEqualTo(stalled);
        assertThat(sum(scope, "waits", "idle", false))
                .as("waits of " + recording.name())
                .isEqualTo(stalled);
        assertThat(sum(scope, "thread_states", "stalled", true))
                .as("states of " + recording.name())
                // OpenJ9 lets a park begin some microseconds before the last has ended, and a lane counts that once.
                .isCloseTo(stalled, Offset.offset(MILLI));
    }

    @Property(seed = "26", tries = 100)
    void moreEvidenceNeverLosesAHolder(@ForAll long seed) {
        Constructed withDump = convoy(seed, "com.inn", 1);
        List<ThreadDump.Entry> entries = IntStream.rangeClosed(2, 4)
                .mapToObj(thread -> new ThreadDump.Entry(thread, ThreadState.BLOCKED, List.of(), "Ledger", 1, 0))
                .toList();
        withDump.facts().add(new ThreadDump(new Random(seed).nextLong(LENGTH), entries, true));

        assertThat(holders(withDump.build(12, LENGTH)))
                .containsAll(holders(convoy(seed, "com.inn", 1).build(12, LENGTH)))
                .contains(HOLDER);
    }

    @Property(seed = "26", tries = 100)
    void moreTroubleNeverRemovesAWarning(@ForAll long seed) {
        Constructed worse = convoy(seed, "com.inn", 1);
        Random random = new Random(seed);
        for (int thread = 13; thread <= 50; thread++) {
            long start = random.nextLong(LENGTH / 2);
            worse.in("com.inn.Task" + thread + ".load", "com.inn.Job.run")
                    .waited(
                            Waits.Kind.FILE_READ,
                            thread,
                            start,
                            start + random.nextLong(LENGTH / 2),
                            "/data/" + thread,
                            0);
        }

        assertThat(severities(worse.build(50, LENGTH)))
                .containsAll(warnings(severities(convoy(seed, "com.inn", 1).build(12, LENGTH))));
    }

    @Property(seed = "26", tries = 100)
    void renamingAPackageChangesNoSeverity(@ForAll long seed) {
        assertThat(severities(convoy(seed, "de.gasthof.zimmer", 0.3).build(12, LENGTH)))
                .isEqualTo(severities(convoy(seed, "com.inn", 0.3).build(12, LENGTH)));
    }

    @Test
    void locksBlamesTheHolderThatFindingsBlames() throws IOException {
        Path file = Golden.openJ9("convoy.jfr");
        assertThat(Golden.findings(file).getFirst().title()).contains("auditor");
        assertThat(Cli.json("locks", file).at("/rootCauses/0/thread").asText()).isEqualTo("auditor");
    }

    @Test
    void aWaitForAPoolHasItsHoldersAndRequestsAreInferred() throws IOException {
        Path file = Golden.FOLDER.resolve("hotspot/spring-dbcp-endpoint.jfr.xz");
        JsonNode row = Cli.json("sql", """
                SELECT (SELECT count(*) FROM waits w JOIN waits_for f ON w.thread_id = f.thread_id AND f.start >= w.start
                        AND f.start < w.start + to_microseconds(w.duration_nanos // 1000) WHERE w.resource = 'a connection' AND f.basis != 'recorded') AS held,
                       (SELECT count(*) FROM requests WHERE thread LIKE 'qtp%' AND duration_nanos > 1e9) AS slow
                """, file).at("/rows/0");
        assertThat(row.get("held").asInt()).isGreaterThan(20);
        assertThat(row.get("slow").asInt()).isGreaterThan(10);
    }

    /** One thread sleeps with a monitor, and a few others wait for it. */
    private static Constructed convoy(long seed, String root, double strength) {
        Random random = new Random(seed);
        long start = random.nextLong(LENGTH / 2);
        long end = start + Math.round(strength * random.nextLong(700, 4000)) * MILLI;
        Constructed made = new Constructed()
                .in("java.lang.Thread.sleep", root + ".Audit.run")
                .waited(Waits.Kind.SLEEP, HOLDER, start, end, "", 0);
        made.in(root + ".Desk.book", root + ".Teller.run");
        for (int thread = 2; thread < 2 + random.nextInt(1, 10); thread++) {
            made.waited(
                    Waits.Kind.MONITOR_ENTER,
                    thread,
                    start + thread * MILLI,
                    end + thread,
                    root + ".Ledger",
                    thread == 2 ? HOLDER : thread - 1);
        }
        return made;
    }

    private static Set<Integer> holders(Recording recording) {
        return Stalls.of(Scope.of(recording)).all().stream()
                .flatMap(stall -> stall.mainCause().stream())
                .map(Cause::thread)
                .collect(Collectors.toSet());
    }

    private static List<String> severities(Recording recording) {
        return Findings.of(Scope.of(recording), Golden.UTC).stream()
                .map(finding -> finding.severity() + " " + finding.rule())
                .toList();
    }

    private static List<String> warnings(List<String> severities) {
        return severities.stream().filter(line -> !line.startsWith("info")).toList();
    }

    private static long sum(Scope scope, String name, String flag, boolean wanted) {
        return sum(
                Catalog.of("a", scope, Golden.UTC).stream()
                        .filter(table -> table.name().equals(name))
                        .findFirst()
                        .orElseThrow(),
                flag,
                wanted);
    }

    private static <T> long sum(Table<T> table, String flag, boolean wanted) {
        Map<String, TableColumn<T>> columns =
                table.columns().stream().collect(Collectors.toMap(TableColumn::name, column -> column));
        return table.rows()
                .get()
                .filter(row -> Boolean.valueOf(wanted).equals(columns.get(flag).valueOf(row)))
                .mapToLong(row -> columns.get("duration_nanos").valueOf(row) instanceof Long nanos ? nanos : 0)
                .sum();
    }
}
