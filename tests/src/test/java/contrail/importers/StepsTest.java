package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.fixtures.TickingJvm;
import contrail.importers.format.Steps;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import contrail.views.export.Report;
import contrail.views.export.ReportSubject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large files are shown in steps, and end as they would in one. */
class StepsTest {
    @TempDir
    Path folder;

    private final List<Recording> partials = new ArrayList<>();

    private Recording loadInSteps(Path file, long leastBytes) {
        return Importers.load(LoadRequest.of(List.of(file)).in(new Steps(leastBytes, partials::add)))
                .recordings()
                .getFirst();
    }

    /** Every value of every event, with texts, threads and stacks by their content. */
    static List<String> contents(Recording recording) {
        List<String> rows = new ArrayList<>();
        for (EventTable table : recording.tables()) {
            for (int row = 0; row < table.size(); row++) {
                List<Object> values = new ArrayList<>(List.of(
                        table.type().name(),
                        table.start(row),
                        table.duration(row),
                        recording.threadName(table.thread(row)),
                        table.symbols().frames(table.stack(row))));
                for (Field field : table.type().fields()) {
                    long value = table.column(field).get(row);
                    values.add(
                            switch (field.type()) {
                                case TEXT -> table.symbols().text((int) value);
                                case STACK, PATH -> table.symbols().frames((int) value);
                                case THREAD -> recording.threadName((int) value);
                                default -> value;
                            });
                }
                rows.add(values.toString());
            }
        }
        return rows;
    }

    /** A chunk of one second, in which a thread of its own waits for a monitor of its own. */
    static OpenJ9Chunk second(int index) {
        OpenJ9Chunk chunk = index == 0 ? new OpenJ9Chunk(0).describeJvm(1) : new OpenJ9Chunk(index * 1000L);
        return chunk.event(
                "jdk.JavaMonitorEnter",
                index * 1000L + 10,
                1_000_000,
                chunk.thread("worker-" + index, 2 + index),
                chunk.constant("java.lang.Class", "shop/Cart" + index),
                chunk.thread("holder", 1),
                1);
    }

    private static void assertSameAsInOneStep(Recording stepped, Path file) {
        Recording plain =
                Importers.load(LoadRequest.of(List.of(file))).recordings().getFirst();
        assertThat(contents(stepped)).isEqualTo(contents(plain));
        assertThat(stepped.origin()).isEqualTo(plain.origin());
        assertThat(stepped.span()).isEqualTo(plain.span());
        assertThat(stepped.threads()).isEqualTo(plain.threads());
        assertThat(stepped.problems()).isEqualTo(plain.problems());
    }

    private Path manyChunks() throws IOException {
        return OpenJ9Chunk.write(
                folder.resolve("many.jfr"), IntStream.range(0, 256).mapToObj(StepsTest::second));
    }

    @Test
    void stepsGrowGeometricallyOnOneAxisAndDoNotChangeAfterwards() throws IOException {
        Path file = manyChunks();
        Recording whole = loadInSteps(file, 1000);
        assertSameAsInOneStep(whole, file);
        assertThat(partials).hasSizeBetween(3, 5);
        List<String> all = contents(whole);
        long before = 0;
        for (Recording partial : partials) {
            assertThat(partial.name()).isEqualTo("many.jfr (partial)");
            assertThat(partial.extent()).isEqualTo(partials.getFirst().extent());
            assertThat(partial.span().endNanos()).isLessThan(whole.span().endNanos());
            assertThat(contents(partial)).isEqualTo(all.subList(0, (int) partial.eventCount()));
            assertThat(partial.eventCount()).isGreaterThanOrEqualTo(2 * before);
            before = partial.eventCount();
        }
    }

    @Test
    void aSmallFileLoadsInOneStep() {
        Importers.load(LoadRequest.of(List.of(Recorded.file("healthy"))).in(Steps.to(partials::add)));
        assertThat(partials).isEmpty();
    }

    @Test
    void aLongFirstChunkIsShownUpToAFlush() throws Exception {
        Path file = folder.resolve("flushed.jfr");
        try (TickingJvm jvm = new TickingJvm(folder)) {
            jvm.tickUntilFlushed(10);
            jvm.tickUntilFlushed(200_000);
            Files.copy(jvm.latestChunk(), file);
        }
        Recording whole = loadInSteps(file, Files.size(file));
        assertSameAsInOneStep(whole, file);
        assertThat(partials).singleElement().satisfies(partial -> {
            assertThat(TickingJvm.ticksIn(partial)).isEqualTo(10);
            assertThat(partial.problems()).isEmpty();
        });
    }

    @Test
    void aTraceLogShowsItsBeginningOnTheWholeAxis() throws IOException {
        Path file = Files.writeString(folder.resolve("calls.fmt"), FollowerTest.traceLines(0, 3000));
        Recording whole = loadInSteps(file, 20_000);
        assertSameAsInOneStep(whole, file);
        assertThat(partials).hasSize(2).allSatisfy(partial -> {
            assertThat(partial.extent()).isEqualTo(whole.span());
            assertThat(partial.eventCount()).isBetween(1L, whole.eventCount() / 8);
        });
    }

    @Test
    void theReportOfAPartialRecordingSaysSo() throws IOException {
        Recording whole = loadInSteps(manyChunks(), 1000);
        DisplayOptions display = DisplayOptions.of(Palette.LIGHT, ZoneOffset.UTC);
        assertThat(Report.html(List.of(ReportSubject.of(Scope.of(partials.getLast()))), display))
                .contains("many.jfr (partial)", "Provisional, 25% read");
        assertThat(Report.html(List.of(ReportSubject.of(Scope.of(whole))), display))
                .doesNotContain("(partial)", "Provisional");
    }
}
