package contrail.model.compare;

import static contrail.fixtures.Constructed.MILLI;
import static contrail.model.compare.SimulatedRun.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import contrail.fixtures.Constructed;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.ExceptionCounts;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Throttled;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import contrail.model.diagnosis.compare.Change;
import contrail.model.diagnosis.compare.ChangeTopic;
import contrail.model.diagnosis.compare.CompareWording;
import contrail.model.diagnosis.compare.Comparison;
import contrail.model.diagnosis.compare.Per;
import contrail.model.diagnosis.compare.Verdict;
import contrail.model.rules.Finding;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each topic, on recordings of twenty seconds that are made from facts. */
class CompareTopicsTest {
    private static final long LENGTH = 20 * SECOND;
    private static final long MEBIBYTE = 1 << 20;
    private static final Field TEXT = new Field("text", "Text", Field.Type.TEXT);

    @Test
    void longerWaitsForAMonitorAreWorse() {
        Comparison comparison = compare(blocked(30), blocked(60));

        assertThat(CompareWording.lead(comparison))
                .isEqualTo(
                        "Worse: The time spent waiting for the monitor of Stock in Stock.take rose from 300 ms to 600 ms per second (+100%).");
        assertThat(comparison.findings().getFirst().costNanos()).isEqualTo(6 * SECOND);
        assertThat(comparison.findings().getFirst().severity()).isEqualTo(Finding.Severity.WARNING);
    }

    @Test
    void anImprovementFailsNoGate() {
        Comparison comparison = compare(blocked(60), blocked(30));

        assertThat(comparison.findings()).extracting(Finding::rule).containsExactly("improvement");
        assertThat(comparison.fails(Finding.Severity.INFO)).isFalse();
    }

    @Test
    void oneFreezeCountsAlthoughItIsOneBurst() {
        Constructed frozen = new Constructed().in("com.acme.Stock.take");
        for (int thread = 1; thread <= 4; thread++) {
            frozen.waited(Waits.Kind.MONITOR_ENTER, thread, 5 * SECOND, 6 * SECOND, "com.acme.Stock", 0);
        }
        Scope run = Scope.of(frozen.build(4, LENGTH));

        assertThat(Comparison.of(Scope.of(new Constructed().build(4, LENGTH)), run, Per.SECOND)
                        .fails(Finding.Severity.WARNING))
                .isTrue();
        Comparison ranges = Comparison.of(
                run.with(new TimeRange(0, 5 * SECOND)), run.with(new TimeRange(5 * SECOND, 6 * SECOND)), Per.SECOND);
        assertThat(ranges.changes().getFirst().after()).isEqualTo(4e9);
        assertThat(ranges.fails(Finding.Severity.CRITICAL)).isTrue();
        assertThat(ranges.warnings()).contains("The lengths differ: 5.00 s before and 1.00 s after.");
    }

    @Test
    void waitsThatTheOtherSideWouldHaveDroppedAreNoChange() {
        Constructed coarse = new Constructed();
        coarse.facts().cover(Topic.MONITOR_ENTERS, new Coverage(true, 50 * MILLI, "", List.of()));
        Comparison comparison = compare(coarse, blocked(30));

        assertThat(comparison.changes()).isEmpty();
        assertThat(comparison.warnings())
                .containsExactly("The thresholds differ, so only waits of 50.0 ms or more are compared.");
    }

    @Test
    void aTopicThatOneSideLacksIsNoChange() {
        Constructed blind = new Constructed();
        blind.facts().cover(Topic.MONITOR_ENTERS, Coverage.missing(""));
        Comparison comparison = compare(blind, blocked(30));

        assertThat(comparison.changes()).isEmpty();
        assertThat(comparison.warnings()).containsExactly("Monitor blocking cannot be compared: recorded only after.");
    }

    @Test
    void throttledEventsAreNotCompared() {
        Constructed throttled = written(Waits.Kind.SOCKET_WRITE, 60, _ -> "db:5432");
        throttled.facts().add(new Throttled("test", "Test", 10));
        Comparison comparison = compare(written(Waits.Kind.SOCKET_WRITE, 30, _ -> "db:5432"), throttled);

        assertThat(comparison.changes()).isEmpty();
        assertThat(comparison.warnings()).singleElement().asString().contains("only a sample");
    }

    @ParameterizedTest
    @CsvSource({
        "SOCKET_WRITE, db:5432, db:5432, a write to db:5432",
        "SOCKET_WRITE, web:40%03d, web:51%03d, a write to web:* in com.acme.Store.save",
        "SOCKET_WRITE, db-a:5432, db-b:5432, a write to a socket in com.acme.Store.save",
        "FILE_WRITE, /tmp/up1%d.tmp, /tmp/up2%d.tmp, a write to /tmp/up*.tmp",
        "FILE_WRITE, /tmp/0f8fad5b-d9cb-469f-a165-70867728950e/a, /tmp/7c9e6679-7425-40de-944b-e07fc1f90ae7/a, a write to /tmp/*/a"
    })
    void aPeerIsFoundAgain(Waits.Kind kind, String before, String after, String name) {
        Comparison comparison = compare(written(kind, 30, before::formatted), written(kind, 60, after::formatted));

        assertThat(comparison.changes())
                .extracting(Change::topic, Change::name, Change::verdict)
                .containsExactly(tuple(ChangeTopic.IO, name, Verdict.WORSE));
    }

    @Test
    void allocationIsChargedToTheSiteThatGrew() {
        assertThat(CompareWording.lead(compare(allocating(1), allocating(3))))
                .isEqualTo("Worse: Allocation in App.parse rose from 20.0 MiB to 60.0 MiB per second (+200%).");
    }

    @Test
    void pausesRankBeforeTheHeap() {
        assertThat(compare(collecting(5, 50), collecting(50, 200)).changes())
                .extracting(Change::name, Change::verdict, Change::serious)
                .containsExactly(
                        tuple("GC pauses", Verdict.WORSE, true), tuple("heap after collections", Verdict.WORSE, true));
    }

    @Test
    void exceptionsAreNamedByPlaceBeforeTheirSum() {
        Comparison comparison = compare(throwing(500), throwing(20));

        assertThat(comparison.changes())
                .extracting(Change::name, change -> Math.round(change.after()), Change::verdict)
                .containsExactly(
                        tuple("java.io.IOException in com.acme.App.parse", 50L, Verdict.WORSE),
                        tuple("in all", 50L, Verdict.WORSE));
    }

    @Test
    void aMethodThatOnlyOneRunTracedIsNoChange() {
        Comparison comparison =
                compare(calling(10, "com.acme.App.parse"), calling(20, "com.acme.App.parse", "com.acme.App.store"));

        assertThat(comparison.changes())
                .extracting(Change::name, Change::verdict)
                .containsExactly(tuple("com.acme.App.parse", Verdict.WORSE));
        assertThat(comparison.warnings()).singleElement().asString().contains("only one run");
    }

    @Test
    void flagsAndModulesDifferWithoutAVerdict() {
        Comparison comparison = compare(configured("1", "jdk.proxy1"), configured("2", "jdk.proxy2"));

        assertThat(comparison.changes())
                .extracting(Change::name, Change::setting)
                .containsExactly(
                        tuple("com.acme", new Change.Setting("1", "2")),
                        tuple("TieredStopAtLevel", new Change.Setting("1", "2")));
        assertThat(comparison.findings()).isEmpty();
    }

    private static Comparison compare(Constructed before, Constructed after) {
        return Comparison.of(Scope.of(before.build(1, LENGTH)), Scope.of(after.build(1, LENGTH)), Per.SECOND);
    }

    private static LongStream every(long millis) {
        return LongStream.range(0, LENGTH / MILLI / millis).map(step -> step * millis * MILLI);
    }

    private static Constructed blocked(long millis) {
        Constructed run = new Constructed().in("com.acme.Stock.take");
        every(100).forEach(at -> run.waited(Waits.Kind.MONITOR_ENTER, 1, at, at + millis * MILLI, "com.acme.Stock", 0));
        return run;
    }

    private static Constructed written(Waits.Kind kind, long millis, LongFunction<String> target) {
        Constructed run = new Constructed().in("com.acme.Store.save");
        every(100).forEach(at -> run.waited(kind, 1, at, at + millis * MILLI, target.apply(at / SECOND), 0));
        return run;
    }

    private static Constructed allocating(long mebibytesInParse) {
        Constructed run = new Constructed();
        Field weight = new Field("weight", "Weight", Field.Type.BYTES);
        TableBuilder samples = run.table(weight);
        every(50).forEach(at -> {
            samples.add(at, 0, 1, SimulatedRun.stack(run, "parse")).set(weight, mebibytesInParse * MEBIBYTE);
            samples.add(at, 0, 1, SimulatedRun.stack(run, "store")).set(weight, MEBIBYTE);
        });
        EventTable table = samples.build();
        run.facts()
                .add(new Samples(
                        Samples.Kind.ALLOCATION, table, table.column(weight), Column.constant(table.size(), 0), 0));
        return run;
    }

    private static Constructed collecting(long pauseMillis, long mebibytesLeft) {
        Constructed run = new Constructed();
        TableBuilder collections = new TableBuilder(GarbageCollections.TYPE, run.symbols());
        every(500)
                .forEach(at -> collections
                        .add(at, pauseMillis * MILLI, 0, 0)
                        .set(GarbageCollections.AFTER, mebibytesLeft * MEBIBYTE));
        EventTable table = collections.build();
        run.facts()
                .add(new GarbageCollections(table))
                .add(new Pauses(Pauses.Kind.GC, table, Column.constant(table.size(), 0)));
        return run;
    }

    private static Constructed throwing(long everyMillis) {
        Constructed run = new Constructed();
        TableBuilder thrown = run.table(TEXT);
        int stack = run.symbols().internStack(List.of(new Frame(new Method("com.acme.App", "parse", ""), 0)));
        every(everyMillis).forEach(at -> thrown.add(at, 0, 1, stack).set(TEXT, "java.io.IOException"));
        EventTable table = thrown.build();
        Column none = Column.constant(table.size(), 0);
        run.facts().add(new Exceptions(table, table.column(TEXT), none, none, false));
        run.facts().add(new ExceptionCounts(table, Column.of(table.size(), row -> row)));
        return run;
    }

    private static Constructed calling(long millis, String... methods) {
        Constructed run = new Constructed();
        TableBuilder calls = new TableBuilder(Calls.TYPE, run.symbols());
        for (String method : methods) {
            every(100)
                    .forEach(at -> calls.add(at, millis * MILLI, 1, 0)
                            .set(Calls.METHOD, method)
                            .set(Calls.DEPTH, 0)
                            .set(Calls.SELF, millis * MILLI));
        }
        run.facts().add(Calls.of(calls.build()));
        return run;
    }

    private static Constructed configured(String value, String proxyModule) {
        Constructed run = new Constructed();
        run.facts()
                .add(new JvmSettings(
                        JvmSettings.Kind.FLAGS, List.of(new JvmSettings.Setting("TieredStopAtLevel", value, ""))));
        List<ModuleExports.JavaModule> modules = List.of(
                new ModuleExports.JavaModule("com.acme", true, value, null, null),
                new ModuleExports.JavaModule(proxyModule, true, null, null, null));
        run.facts().add(new ModuleExports(modules, List.of(), List.of(), false, false));
        return run;
    }
}
