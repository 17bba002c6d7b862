package contrail.views.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.model.Scope;
import contrail.model.data.TimeSeries;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Per;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.pages.cpu.CpuChart;
import java.util.List;
import org.junit.jupiter.api.Test;

class BaselineOverlayTest {
    private static final long SECOND = 1_000_000_000;
    private static final int COLOUR = BaselineOverlay.colour(Drawn.DISPLAY.palette());

    private final Scope all = Scope.of(Examples.cpu(4, Double.NaN));
    private final ComparedScopes compared =
            new ComparedScopes(all.with(Examples.seconds(3, 5)), all.with(Examples.seconds(7, 9)), Per.SECOND);
    private final TimeAxis axis = TimeAxis.of(Examples.SPAN, new Box(0, 0, 1000, 400));

    @Test
    void aPartOfTheRecordingStartsWhereTheSelectionStarts() {
        Drawn drawn = Drawn.of(CpuChart.of(all).against(compared), 1000, 400);
        Drawn.Line line = drawn.lines(COLOUR).getLast();
        assertThat(line.dashed()).isTrue();
        assertThat(line.points().getFirst().x()).isCloseTo(axis.x(7 * SECOND), within(1.0));
        assertThat(line.points().getLast().x()).isCloseTo(axis.x(9 * SECOND), within(1.0));
        assertThat(drawn.hitAt(axis.x(8 * SECOND) + 20, 150).orElseThrow().tooltip())
                .contains("JVM user 25%", "Baseline: JVM 88%");
        assertThat(drawn.strings()).contains("Baseline");
    }

    @Test
    void aCoreIsACoreOnAMachineOfAnotherSize() {
        Drawn drawn = Drawn.of(
                CpuChart.of(all).against(new ComparedScopes(Scope.of(Examples.cpu(2, Double.NaN)), all, Per.SECOND)),
                1000,
                400);
        assertThat(drawn.hitAt(axis.x(6 * SECOND) - 20, 150).orElseThrow().tooltip())
                .contains("Baseline: JVM 19%");
    }

    @Test
    void aPlotMakesRoomForTheBaselineAndNamesItInTheTooltip() {
        Drawing drawing = new Drawing(Drawn.DISPLAY, 1000, 400);
        SeriesPlot both = plot(1).over(BaselineOverlay.of(compared), List.of(plot(100)));
        Box box = both.draw(drawing, axis, drawing.bounds(), "");
        Drawn drawn = Drawn.of(drawing);
        assertThat(drawn.lines(COLOUR).getLast().points()).allMatch(point -> point.y() >= box.y());
        assertThat(drawn.hitAt(axis.x(8 * SECOND), 200).orElseThrow().tooltip())
                .contains("Live: 8", "Baseline, Live: 400");
        assertThat(drawn.hitAt(axis.x(2 * SECOND), 200).orElseThrow().tooltip()).doesNotContain("Baseline");
    }

    private static SeriesPlot plot(int perSecond) {
        TimeSeries values = TimeSeries.of(6 + 5 / perSecond, index -> index * SECOND, index -> index * perSecond);
        return new SeriesPlot(
                "Threads", PlotUnit.COUNT, List.of(new Series("Live", 0xFF000000, Series.Shape.LINE, values)));
    }
}
