package contrail.views.time;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.views.draw.Drawing;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SeriesPlotTest {
    private static final int COLOUR = 0xFF123456;
    private static final long SECOND = 1_000_000_000L;

    @Test
    void extremesAgreeWithAScan() {
        Random random = new Random(1);
        double[] values = random.doubles(333, -5, 5).toArray();
        TimeSeries series = TimeSeries.of(values.length, index -> index, index -> values[index]);
        for (int round = 0; round < 500; round++) {
            int from = random.nextInt(values.length);
            int to = random.nextInt(from + 1, values.length + 1);
            var expected = Arrays.stream(values, from, to).summaryStatistics();
            assertThat(series.extremes(from, to))
                    .isEqualTo(new TimeSeries.Extremes(expected.getMin(), expected.getMax()));
        }
    }

    @Test
    void aFrameCostsItsPixelsAndKeepsASpike() {
        int[] reads = {0};
        TimeSeries values = TimeSeries.of(1_000_000, index -> index * 4000L, index -> {
            reads[0]++;
            return index == 654_321 ? 4096 : 10;
        });
        reads[0] = 0;
        Drawn drawn = draw(PlotUnit.BYTES, Series.Shape.LINE, values);
        assertThat(reads[0]).isLessThan(40_000);
        assertThat(drawn.strings()).contains("Title", "Name", "0 B", "4.00 KiB");
        assertThat(drawn.lines(COLOUR).getFirst().points()).hasSizeLessThan(2000);
        assertThat(drawn.lines(COLOUR).getFirst().points().stream()
                        .map(Drawn.Point::y)
                        .distinct())
                .hasSize(2);
    }

    @Test
    void aStepHoldsUntilTheNextValueAndARateSinceTheLast() {
        TimeSeries values = TimeSeries.of(3, index -> index * 2 * SECOND, index -> index * 100);
        assertThat(draw(PlotUnit.COUNT, Series.Shape.STEP, values)
                        .hitAt(400, 150)
                        .orElseThrow()
                        .tooltip())
                .endsWith("Name: 0");
        assertThat(draw(PlotUnit.PER_SECOND, Series.Shape.RATE, values)
                        .hitAt(400, 150)
                        .orElseThrow()
                        .tooltip())
                .endsWith("Name: 100/s");
    }

    @Test
    void aLineHasNoValueBeforeItsFirstReading() {
        TimeSeries values = TimeSeries.of(2, index -> (index + 2) * SECOND, _ -> 5);
        Drawn drawn = draw(PlotUnit.COUNT, Series.Shape.LINE, values);
        assertThat(drawn.hitAt(300, 150).orElseThrow().tooltip()).endsWith("Name: not recorded");
        assertThat(drawn.hitAt(700, 150).orElseThrow().tooltip()).endsWith("Name: 5");
    }

    @Test
    void aMissingValueBreaksTheLine() {
        TimeSeries values = TimeSeries.of(5, index -> index * SECOND, index -> index == 2 ? Double.NaN : -1);
        assertThat(draw(PlotUnit.DECIMAL, Series.Shape.LINE, values).lines(COLOUR))
                .hasSize(2);
    }

    private static Drawn draw(PlotUnit unit, Series.Shape shape, TimeSeries values) {
        Drawing drawing = new Drawing(Drawn.DISPLAY, 1000, 300);
        TimeAxis axis = TimeAxis.of(new TimeRange(0, 4 * SECOND), drawing.bounds());
        new SeriesPlot("Title", unit, List.of(new Series("Name", COLOUR, shape, values)))
                .draw(drawing, axis, drawing.bounds(), "");
        return Drawn.of(drawing);
    }
}
