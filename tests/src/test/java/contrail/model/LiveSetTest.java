package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.model.data.Origin;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.OldObjects;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.model.topics.memory.Leak;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which courses of the heap are a leak. The collections are constructed: one every ten seconds, in a heap of 1000 MiB. */
class LiveSetTest {
    private static final long STEP_NANOS = 10_000_000_000L;
    private static final long MIB = 1 << 20;
    private static final int STEPS = 50;

    private static GarbageCollections collections(
            IntFunction<GarbageCollections.Extent> extent, IntUnaryOperator afterMib) {
        TableBuilder rows = new TableBuilder(GarbageCollections.TYPE, new Symbols());
        for (int step = 0; step < STEPS; step++) {
            rows.add(step * STEP_NANOS, 1000, 0, 0)
                    .set(GarbageCollections.EXTENT, extent.apply(step).label())
                    .set(GarbageCollections.AFTER, afterMib.applyAsInt(step) * MIB);
        }
        return new GarbageCollections(rows.build());
    }

    private static Scope heap(IntFunction<GarbageCollections.Extent> extent, IntUnaryOperator afterMib) {
        Facts facts = new Facts.Builder()
                .add(collections(extent, afterMib))
                .add(new HeapLimit(1000 * MIB))
                .cover(Topic.COLLECTIONS, new Coverage(true, 0, "", List.of()))
                .cover(Topic.OLD_OBJECTS, Coverage.missing(OldObjects.ADVICE))
                .build();
        Origin origin =
                new Origin("constructed", Origin.Kind.FLIGHT_RECORDING, List.of(), null, null, null, null, List.of());
        return Scope.of(new Recording(
                origin, new TimeRange(0, STEPS * STEP_NANOS), List.of(ThreadInfo.NONE), List.of(), facts, List.of()));
    }

    private static IntFunction<GarbageCollections.Extent> every(int steps, GarbageCollections.Extent extent) {
        return step -> step % steps == 0 ? extent : GarbageCollections.Extent.YOUNG;
    }

    private static Scope afterFull(IntUnaryOperator afterMib) {
        return heap(every(1, GarbageCollections.Extent.FULL), afterMib);
    }

    @Test
    void steadyGrowthIsALeakWhoseKeeperIsUnknown() {
        Finding first = Findings.of(afterFull(step -> 100 + 10 * step)).getFirst();

        assertThat(first.rule()).isEqualTo("memory-leak");
        assertThat(first.severity()).isEqualTo(Finding.Severity.WARNING);
        assertThat(first.title()).contains("from 100 MiB to 590 MiB, 59% of its 1000 MiB limit");
        assertThat(first.detail()).contains("What keeps it is unknown", "path-to-gc-roots=true");
    }

    @Test
    void growthThatBeginsLateIsDatedFromThere() {
        Leak leak =
                Leak.of(afterFull(step -> 100 + 15 * Math.max(0, step - 25))).orElseThrow();

        assertThat(leak.window().startNanos() / STEP_NANOS).isBetween(25L, 27L);
    }

    @Test
    void aLeakThatLevelsOffAtTheLimitIsCriticalEvenIfTheHeapIsFreedAfterwards() {
        Finding first = Findings.of(afterFull(step -> step < 45 ? Math.min(980, 100 + 30 * step) : 50))
                .getFirst();

        assertThat(first.rule()).isEqualTo("memory-leak");
        assertThat(first.severity()).isEqualTo(Finding.Severity.CRITICAL);
    }

    @Test
    void aLeakUnderASawtoothIsMeasuredAtItsTroughs() {
        Leak leak = Leak.of(heap(every(10, GarbageCollections.Extent.FULL), step -> 100 + 5 * step + 40 * (step % 10)))
                .orElseThrow();

        assertThat(leak.endBytes()).isEqualTo(300 * MIB);
    }

    @Test
    void aWarmUpIsNoLeak() {
        assertThat(Leak.of(afterFull(step -> 100 + 15 * Math.min(step, 38)))).isEmpty();
        assertThat(Leak.of(afterFull(step -> (int) (700 - 600 * Math.exp(-step / 12.0)))))
                .isEmpty();
    }

    @Test
    void oldGarbageIsNoLeak() {
        assertThat(Leak.of(heap(_ -> GarbageCollections.Extent.YOUNG, step -> 100 + 12 * step)))
                .isEmpty();
        assertThat(Leak.of(heap(every(17, GarbageCollections.Extent.FULL), step -> 100 + 35 * (step % 17))))
                .isEmpty();
    }

    @Test
    void oldGarbageAfterAWarmUpIsNoLeak() {
        IntFunction<GarbageCollections.Extent> earlyOnly =
                step -> step < 10 ? GarbageCollections.Extent.FULL : GarbageCollections.Extent.YOUNG;

        assertThat(Leak.of(heap(earlyOnly, step -> 100 + 12 * step))).isEmpty();
    }

    @Test
    void whatAMarkingFindsIsFreedOnlyLater() {
        // The heap is at its fullest at each marking, and falls two collections later.
        assertThat(Leak.of(heap(every(12, GarbageCollections.Extent.MARKING), step -> 100 + 40 * ((step + 10) % 12))))
                .isEmpty();
    }

    @Test
    void aJumpAndAHeapThatWasAlwaysFullAreNoLeaks() {
        assertThat(Leak.of(afterFull(step -> step < 47 ? 100 : 600))).isEmpty();
        assertThat(Leak.of(afterFull(step -> 950 + step % 3))).isEmpty();
    }

    @Test
    void scatterIsNoLeakAndHidesNone() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            IntFunction<GarbageCollections.Extent> concurrent = every(1, GarbageCollections.Extent.CONCURRENT);

            assertThat(Leak.of(heap(concurrent, _ -> 100 + random.nextInt(500))))
                    .as("seed %d", seed)
                    .isEmpty();
            assertThat(Leak.of(heap(concurrent, step -> 100 + 12 * step + random.nextInt(50))))
                    .as("seed %d", seed)
                    .isPresent();
        }
    }

    @ParameterizedTest
    @CsvSource({"2000, memory-leak", "1, lock-contention"})
    void aLeakRanksBeforeLockWaitsOnlyIfItsCollectionsExplainThem(long pauseMillis, String first) {
        Constructed made = new Constructed();
        TableBuilder pauses = made.table();
        for (int step = 1; step < STEPS; step++) {
            pauses.add(step * STEP_NANOS, pauseMillis * Constructed.MILLI, 0, 0);
            long waitStart = step * STEP_NANOS + STEP_NANOS / 4;
            made.waited(Waits.Kind.MONITOR_ENTER, 1, waitStart, waitStart + STEP_NANOS / 2, "Ledger", 2);
        }
        made.facts()
                .add(collections(every(1, GarbageCollections.Extent.FULL), step -> 100 + 14 * step))
                .add(new HeapLimit(1000 * MIB))
                .add(new Pauses(Pauses.Kind.GC, pauses.build(), Column.constant(STEPS - 1, 0)));
        List<Finding> findings = Findings.of(Scope.of(made.build(2, STEPS * STEP_NANOS)));

        assertThat(findings).extracting(Finding::rule).startsWith(first).contains("memory-leak", "lock-contention");
    }
}
