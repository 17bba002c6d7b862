package contrail.views.pages.io;

import static contrail.fixtures.Drawn.PALETTE;
import static contrail.fixtures.Examples.SECOND;
import static contrail.fixtures.Examples.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Handles;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.topics.io.InputOutput;
import contrail.model.topics.io.OpenHandles;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.focus.Focus;
import contrail.views.time.TimeAxis;
import java.util.BitSet;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class IoChartTest {
    private static final Box BOX = new Box(0, 0, 1000, 600);
    private static final int SOCKET = PALETTE.state(ThreadState.IO);

    @Test
    void anEmptyChartSaysHowToRecordTransfers() {
        Scope scope = Scope.of(Examples.notRecording(Topic.IO_TRANSFERS, "Turn it on."));
        assertThat(Drawn.of(IoChart.of(scope)).prose()).endsWith("not recorded Turn it on.");
    }

    @Test
    void aHandleIsABarInTheColourOfItsOutcome() {
        Drawn drawn = Drawn.of(IoChart.of(Scope.of(Examples.handles(List.of(seconds(1, 3), seconds(2, 10))))));
        TimeAxis axis = TimeAxis.of(Examples.SPAN, BOX);
        assertThat(drawn.strings()).contains("Open handles, 0 to 2", "1 close without a traced open, which is normal");
        assertThat(drawn.boxes(PALETTE.tint(PALETTE.state(ThreadState.IO), 0.5))
                        .getLast()
                        .x())
                .isEqualTo(Math.floor(axis.x(SECOND)));
        assertThat(drawn.boxes(PALETTE.system()).getLast().x()).isEqualTo(Math.floor(axis.x(2 * SECOND)));
        assertThat(drawn.hitOn("file-0").tooltip()).startsWith("file-0\nDescriptor 0, closed after 2");
        assertThat(drawn.hitOn("file-1").tooltip()).endsWith(Handles.STILL_OPEN);
    }

    @Test
    void scrollingSkipsRowsAndTheFocusIsOutlined() {
        Scope scope = Scope.of(Examples.handles(List.of(seconds(1, 3), seconds(2, 4))));
        Focus second = new Focus.Event(InputOutput.of(scope).handles().getLast());
        Drawn drawn = Drawn.of(new IoChart(scope, Examples.SPAN, IoChart.Content.of(scope), 1, second, null, null));
        assertThat(drawn.strings()).contains("file-1").doesNotContain("file-0");
        assertThat(drawn.lines(PALETTE.text())).hasSize(1);
    }

    @Test
    void lanesShowTheChosenThreadsAlsoBesideTheSelectedTime() {
        Recording recording = Examples.transfers(List.of(
                new Examples.Transfer(Waits.Kind.SOCKET_READ, "db:5432", 1, SECOND, SECOND, 10),
                new Examples.Transfer(Waits.Kind.SOCKET_WRITE, "db:5432", 1, 8 * SECOND, SECOND, 20),
                new Examples.Transfer(Waits.Kind.SOCKET_READ, "db:5432", 2, 5 * SECOND, 2 * SECOND, 30),
                new Examples.Transfer(Waits.Kind.FILE_FORCE, "/long".repeat(20) + "/a.log", 1, SECOND, 5, 40)));
        Scope scope = new Scope(recording, seconds(0, 3), ThreadFilter.of(1));
        Drawn drawn =
                Drawn.of(new IoChart(scope, Examples.SPAN, IoChart.Content.of(scope), 0, Focus.none(), null, null));
        assertThat(drawn.strings()).containsSubsequence("db:5432", "…/a.log");
        assertThat(bars(drawn)).hasSize(2);
        assertThat(drawn.hit("writing to db:5432").subject())
                .isInstanceOfSatisfying(
                        Focus.Event.class,
                        focus -> assertThat(focus.event().start()).isEqualTo(8 * SECOND));
        assertThat(InputOutput.of(Scope.of(recording)).transfers())
                .extracting(
                        InputOutput.Transfers::reads,
                        InputOutput.Transfers::bytesRead,
                        InputOutput.Transfers::bytesWritten,
                        row -> row.slowest().thread())
                .containsExactly(tuple(2, 40L, 20L, 2), tuple(0, 0L, 0L, 1));
    }

    @Property(tries = 100)
    void aLaneCoversThePixelsOfAllItsTransfersWithAtMostABarPerPixel(
            @ForAll("stretches") List<TimeRange> stretches, @ForAll("view") TimeRange view) {
        Scope scope = Scope.of(Examples.transfers(stretches.stream()
                .map(time -> new Examples.Transfer(
                        Waits.Kind.SOCKET_READ, "db", 1, time.startNanos(), time.lengthNanos(), 1))
                .toList()));
        TimeAxis axis = TimeAxis.of(view, BOX);
        List<Box> everyBar = stretches.stream()
                .filter(time -> view.touches(time))
                .map(time -> axis.bar(time.startNanos(), time.endNanos(), BOX))
                .toList();
        List<Box> bars =
                bars(Drawn.of(new IoChart(scope, view, IoChart.Content.of(scope), 0, Focus.none(), null, null)));
        assertThat(columns(bars)).isEqualTo(columns(everyBar));
        assertThat(bars).map(Box::right).doesNotHaveDuplicates();
    }

    @Property(tries = 100)
    void theCounterAgreesWithCountingEachHandle(@ForAll("stretches") List<TimeRange> stretches) {
        // Closes fall on odd nanoseconds and opens on even ones, so that no count depends on how a tie is broken.
        List<TimeRange> lives = stretches.stream()
                .map(time -> new TimeRange(time.startNanos() & ~1, time.endNanos() | 1))
                .toList();
        float[] counts = OpenHandles.of(Scope.of(Examples.handles(lives))).perPixel(seconds(4, 12), 8);
        for (int pixel = 0; pixel < counts.length; pixel++) {
            long from = (4 + pixel) * SECOND;
            long until = from + SECOND;
            long throughout = lives.stream()
                    .filter(life -> life.startNanos() < from && life.endNanos() >= until)
                    .count();
            long expected = lives.stream()
                    .map(TimeRange::startNanos)
                    .filter(open -> open >= from && open < until)
                    .mapToLong(open ->
                            lives.stream().filter(life -> life.contains(open)).count())
                    .max()
                    .orElse(throughout);
            assertThat(counts[pixel]).as("pixel %d", pixel).isEqualTo(expected);
        }
    }

    @Provide
    Arbitrary<List<TimeRange>> stretches() {
        Arbitrary<Long> lengths = Arbitraries.of(0L, 1000L, SECOND / 100, SECOND / 5, 3 * SECOND);
        return Combinators.combine(Arbitraries.longs().between(0, 10_000), lengths)
                .as((millis, length) -> new TimeRange(millis * Constructed.MILLI, millis * Constructed.MILLI + length))
                .list()
                .ofMinSize(1)
                .ofMaxSize(60);
    }

    @Provide
    Arbitrary<TimeRange> view() {
        return Arbitraries.of(Examples.SPAN, seconds(2, 3), seconds(5, 9), seconds(0, 1000));
    }

    private static List<Box> bars(Drawn drawn) {
        return drawn.boxes(SOCKET).stream()
                .filter(box -> box.y() > Drawing.LEGEND_HEIGHT)
                .toList();
    }

    private static BitSet columns(List<Box> bars) {
        BitSet columns = new BitSet();
        bars.forEach(bar -> columns.set((int) bar.x(), (int) bar.right()));
        return columns;
    }
}
