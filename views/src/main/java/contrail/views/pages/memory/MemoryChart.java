package contrail.views.pages.memory;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.topics.memory.AllocationRate;
import contrail.model.topics.memory.MemorySeries;
import contrail.views.draw.Box;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.PlotUnit;
import contrail.views.time.Series;
import contrail.views.time.SeriesPlot;
import contrail.views.time.TimeAxis;
import contrail.views.time.TimeChart;
import contrail.views.time.Tracks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The heap, the pauses that collecting it took, and the memory around it, on one time axis. */
public record MemoryChart(
        Scope marked, TimeRange view, @Nullable ComparedScopes compared)
        implements TimeChart.OfProcess, ComparingChart {
    /** A limit that is more than this many times the heap's size would flatten the plot, so it is only named. */
    private static final double FARTHEST_LIMIT = 3;

    /** The heap's plot is this many times as high as each of the others. */
    private static final double HEAP_WEIGHT = 2;

    /** Plots that would get less height than this are left out, the last first. */
    private static final double LEAST_PLOT_HEIGHT = 68;

    public static MemoryChart of(Scope scope) {
        return new MemoryChart(scope.with(TimeRange.ALWAYS), scope.recordedRange(), null);
    }

    /** Quick. */
    @Override
    public MemoryChart against(@Nullable ComparedScopes scopes) {
        return new MemoryChart(marked, view, scopes);
    }

    @Override
    public String title() {
        return "Memory";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        Palette palette = drawing.palette();
        BaselineOverlay overlay = BaselineOverlay.of(compared);
        List<SeriesPlot> before =
                overlay == null ? List.of() : of(overlay.before()).plots(palette);
        List<SeriesPlot> plots = plots(palette).stream()
                .map(plot -> plot.over(overlay, before))
                .filter(plot -> !plot.series().isEmpty())
                .limit(Math.max(
                        1, (long) ((box.height() - TimeAxis.RULER_HEIGHT) / LEAST_PLOT_HEIGHT - HEAP_WEIGHT + 1)))
                .toList();
        if (plots.isEmpty()) {
            drawing.empty(box, marked, Topic.COLLECTIONS);
            return;
        }

        drawRuled(drawing, box, (axis, area) -> {
            Box rest = area;
            double height = rest.height() / (plots.size() - 1 + HEAP_WEIGHT);
            Box first = plots.getFirst().draw(drawing, axis, rest.top(height * HEAP_WEIGHT), limitRemark());
            drawPauses(drawing, axis, first);
            rest = rest.below(height * HEAP_WEIGHT);
            for (SeriesPlot plot : plots.subList(1, plots.size())) {
                plot.draw(drawing, axis, rest.top(height), "");
                rest = rest.below(height);
            }
        });
    }

    private List<SeriesPlot> plots(Palette palette) {
        return List.of(heap(palette), pauses(palette), allocation(palette), process(palette));
    }

    private SeriesPlot heap(Palette palette) {
        MemorySeries series = series();
        return SeriesPlot.of(
                "Heap",
                PlotUnit.BYTES,
                new Series(
                        "Committed",
                        palette.muted(),
                        Series.Shape.STEP,
                        series.size(MemoryReadings.Kind.HEAP_COMMITTED)),
                new Series("Maximum", palette.danger(), Series.Shape.LINE, limit()),
                new Series(
                        "Used",
                        palette.tint(palette.user(), 0.7),
                        Series.Shape.LINE,
                        series.size(MemoryReadings.Kind.HEAP_USED)),
                new Series(
                        "After collection",
                        palette.state(ThreadState.RUNNING),
                        Series.Shape.POINTS,
                        series.afterCollection()));
    }

    private SeriesPlot pauses(Palette palette) {
        return SeriesPlot.of(
                "Pauses",
                PlotUnit.DURATION,
                new Series("GC pause", palette.pause(Pauses.Kind.GC), Series.Shape.POINTS, series().pauses()),
                new Series(
                        "Allocation stall",
                        palette.state(ThreadState.WAITING),
                        Series.Shape.POINTS,
                        series().allocationStalls()));
    }

    private SeriesPlot allocation(Palette palette) {
        String name = marked.threads().isAll() ? "All threads" : "Selected threads";
        return SeriesPlot.of(
                "Allocation",
                PlotUnit.BYTES_PER_SECOND,
                new Series(
                        name + ", estimated from samples",
                        palette.user(),
                        Series.Shape.RATE,
                        AllocationRate.of(marked)));
    }

    private SeriesPlot process(Palette palette) {
        return SeriesPlot.of(
                "Process",
                PlotUnit.BYTES,
                line(MemoryReadings.Kind.RESIDENT, palette.system()),
                line(MemoryReadings.Kind.NATIVE, palette.state(ThreadState.IO)),
                line(MemoryReadings.Kind.METASPACE, palette.state(ThreadState.SLEEPING)));
    }

    private Series line(MemoryReadings.Kind kind, int colour) {
        return new Series(kind.label(), colour, Series.Shape.LINE, series().size(kind));
    }

    /** A level line through the recording, or nothing if the limit is unknown or far off. */
    private TimeSeries limit() {
        HeapLimit limit = HeapLimit.of(marked.facts());
        long size = Math.max(
                series().peakBytes(MemoryReadings.Kind.HEAP_COMMITTED, TimeRange.ALWAYS),
                series().peakBytes(MemoryReadings.Kind.HEAP_USED, TimeRange.ALWAYS));
        boolean isNear = limit.isKnown() && limit.maxBytes() <= FARTHEST_LIMIT * size;
        TimeRange span = marked.recording().span();
        long[] ends = {span.startNanos(), span.endNanos()};
        return TimeSeries.of(isNear ? ends.length : 0, index -> ends[index], _ -> (double) limit.maxBytes());
    }

    private String limitRemark() {
        HeapLimit limit = HeapLimit.of(marked.facts());
        return limit.isKnown()
                ? "The heap may grow to " + Units.bytes(limit.maxBytes())
                : "The heap's maximum is not recorded";
    }

    /** Each pause is a mark of its true length above the plot. */
    private void drawPauses(Drawing drawing, TimeAxis axis, Box plot) {
        for (Pauses pauses : marked.facts().pauses()) {
            if (pauses.kind() == Pauses.Kind.GC) {
                Tracks.pauses(drawing, axis, new Box(plot.x(), plot.y() - 8, plot.width(), 4), pauses, 1);
            }
        }
    }

    private MemorySeries series() {
        return MemorySeries.of(marked.recording());
    }
}
