package contrail.model;

import static contrail.fixtures.Constructed.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.importers.meaning.PauseTables;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.GarbageCollections.Extent;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.TableBuilder;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules on the heap, over a minute of constructed collections in a heap of 1,000 MiB. */
class HeapFindingsTest {
    private static final long MEBIBYTE = 1 << 20;
    private static final String NO_ROOM = "Allocation Failure";

    private final Constructed made = new Constructed();
    private final TableBuilder collections = new TableBuilder(GarbageCollections.TYPE, made.symbols());
    private final PauseTables pauses = new PauseTables(made.symbols());

    @ParameterizedTest
    @CsvSource({
        "FULL, 1, 990, 950, heap-full",
        "FULL, 1, 990, 600, ''",
        "FULL, 3, 800, 780, heap-full",
        "FULL, 2, 800, 780, ''",
        "FULL, 3, 950, 780, ''",
        "FULL, 3, 400, 390, ''",
        "MIXED, 5, 990, 950, heap-full",
        "MIXED, 4, 990, 950, ''",
        "CONCURRENT, 5, 990, 950, heap-full",
        "YOUNG, 9, 990, 950, ''"
    })
    void aHeapIsFullIfCollectionsOfOldObjectsLeaveItSo(Extent extent, int count, long before, long after, String rule) {
        collect(extent, NO_ROOM, count, 1000, 5000, 20, before, after);

        assertThat(rules()).isEqualTo(rule);
    }

    @Test
    void withoutAFullCollectionTheHeapMayHoldGarbage() {
        collect(Extent.CONCURRENT, NO_ROOM, 5, 1000, 5000, 1, 990, 950);

        assertThat(findings())
                .singleElement()
                .extracting(Finding::detail)
                .asString()
                .contains("may be garbage");
    }

    @Test
    void garbageThatACollectionFreesNowAndThenIsNoFullHeap() {
        collect(Extent.MIXED, NO_ROOM, 20, 1000, 2000, 20, 990, 950);
        collect(Extent.MIXED, NO_ROOM, 7, 2000, 6000, 20, 990, 500);

        assertThat(rules()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"100, 100, 30, gc-overhead", "500, 100, 5, ''", "20, 100, 30, ''", "20, 2500, 100, ''"})
    void overheadIsABurstOfPauses(int count, long everyMillis, long pauseMillis, String rule) {
        collect(Extent.YOUNG, NO_ROOM, count, 1000, everyMillis, pauseMillis, 600, 200);

        assertThat(rules()).isEqualTo(rule);
    }

    @ParameterizedTest
    @CsvSource({
        "System.gc(), 10, 1000, full-gc",
        "System.gc(), 30, 300, full-gc",
        "Metadata GC Threshold, 10, 1000, full-gc",
        "Allocation Failure, 6, 2000, full-gc",
        "Allocation Failure, 30, 300, gc-overhead",
        "System.gc(), 6, 10000, ''",
        "System.gc(), 2, 1000, ''"
    })
    void repeatedFullCollectionsAreToldOnceUnderTheirCause(String cause, int count, long everyMillis, String rule) {
        collect(Extent.FULL, cause, count, 1000, everyMillis, 150, 600, 200);

        assertThat(rules()).isEqualTo(rule);
    }

    @Test
    void aFullHeapTakesInThePausesThatItCauses() {
        collect(Extent.FULL, NO_ROOM, 20, 1000, 500, 400, 990, 970);

        assertThat(findings()).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo("heap-full");
            assertThat(finding.title()).contains("970 MiB of 1000 MiB", "20 GC pauses stopped every thread for 8.00 s");
            assertThat(finding.costNanos()).isEqualTo(8000 * MILLI);
        });
    }

    @Test
    void aLeakTakesInTheFullHeapThatItComesTo() {
        for (int step = 0; step < 18; step++) {
            collect(Extent.FULL, NO_ROOM, 1, 1000 + 2500L * step, 0, 20, 990, 100 + 50L * step);
        }
        collect(Extent.FULL, NO_ROOM, 25, 46_000, 500, 400, 990, 980);

        assertThat(findings()).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo("memory-leak");
            assertThat(finding.costNanos()).isGreaterThanOrEqualTo(10_000 * MILLI);
        });
    }

    @Test
    void aLongPauseAtAnotherTimeKeepsItsOwnFinding() {
        collect(Extent.YOUNG, NO_ROOM, 100, 1000, 100, 30, 600, 200);
        collect(Extent.YOUNG, NO_ROOM, 1, 50_000, 0, 400, 600, 200);

        assertThat(rules()).isEqualTo("gc-overhead long-pause");
    }

    @ParameterizedTest
    @CsvSource({"900, gc-overhead", "5, ''"})
    void waitsForFreeHeapAreOverheadWhereverTheyHappen(long millis, String rule) {
        for (int thread = 1; thread <= 4; thread++) {
            made.in("inn.Desk.step" + thread)
                    .waited(Waits.Kind.ALLOCATION, thread, 1000 * MILLI, (1000 + millis) * MILLI, "", 0);
        }

        List<Finding> findings = findings();
        assertThat(findings.stream().map(Finding::rule).collect(Collectors.joining()))
                .isEqualTo(rule);
        assertThat(findings).allSatisfy(finding -> {
            assertThat(finding.title()).contains("waited 3.60 s in all for free heap");
            assertThat(finding.costNanos()).isEqualTo(3600 * MILLI);
        });
    }

    private void collect(
            Extent extent,
            String cause,
            int count,
            long firstMillis,
            long everyMillis,
            long pauseMillis,
            long before,
            long after) {
        for (int i = 0; i < count; i++) {
            long start = (firstMillis + i * everyMillis) * MILLI;
            collections
                    .add(start, pauseMillis * MILLI, 0, 0)
                    .set(GarbageCollections.EXTENT, extent.label())
                    .set(GarbageCollections.CAUSE, cause)
                    .set(GarbageCollections.PAUSE, pauseMillis * MILLI)
                    .set(GarbageCollections.BEFORE, before * MEBIBYTE)
                    .set(GarbageCollections.AFTER, after * MEBIBYTE);
            pauses.add(Pauses.Kind.GC, start, start + pauseMillis * MILLI, cause);
        }
    }

    private List<Finding> findings() {
        made.facts().add(new GarbageCollections(collections.build())).add(new HeapLimit(1000 * MEBIBYTE));
        pauses.addTo(made.facts());
        return Findings.of(Scope.of(made.build(4, 60_000 * MILLI)));
    }

    private String rules() {
        return findings().stream().map(Finding::rule).collect(Collectors.joining(" "));
    }
}
