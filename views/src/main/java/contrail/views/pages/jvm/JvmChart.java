package contrail.views.pages.jvm;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.topics.jvm.JvmTable;
import contrail.model.topics.readings.JvmSeries;
import contrail.views.draw.Box;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.PlotUnit;
import contrail.views.time.Series;
import contrail.views.time.SeriesPlot;
import contrail.views.time.TimeChart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's readings over time, a plot for each that is recorded.
 *
 * @param chosen the table in front, whose plot is kept where not all fit
 */
record JvmChart(
        Scope marked,
        TimeRange view,
        JvmTable chosen,
        @Nullable ComparedScopes compared) implements TimeChart.OfProcess, ComparingChart {
    static final int LEAST_PLOT_HEIGHT = 84;

    /** A plot, and the tables that tell more about it. */
    private record Row(SeriesPlot plot, String remark, Set<JvmTable> tables) {}

    static JvmChart of(Scope scope) {
        return new JvmChart(Scope.of(scope.recording()), scope.recordedRange(), JvmTable.SUMMARY, null);
    }

    /** Quick. */
    @Override
    public JvmChart against(@Nullable ComparedScopes scopes) {
        return new JvmChart(marked, view, chosen, scopes);
    }

    @Override
    public String title() {
        return "The JVM";
    }

    List<SeriesPlot> plots(Palette palette) {
        return rows(palette).stream().map(Row::plot).toList();
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        List<Row> rows = rows(drawing.palette());
        if (rows.isEmpty()) {
            drawing.empty(box, marked, Topic.THREAD_COUNTS);
            return;
        }
        drawRuled(drawing, box, (axis, area) -> {
            Box rest = area;
            List<Row> shown = fitting(rows, Math.max(1, (int) (rest.height() / LEAST_PLOT_HEIGHT)));
            double height = Math.floor(rest.height() / shown.size());
            BaselineOverlay overlay = BaselineOverlay.of(compared);
            List<SeriesPlot> before =
                    overlay == null ? List.of() : of(overlay.before()).plots(drawing.palette());
            for (Row row : shown) {
                row.plot.over(overlay, before).draw(drawing, axis, rest.top(height), row.remark);
                rest = rest.below(height);
            }
        });
    }

    private List<Row> fitting(List<Row> rows, int most) {
        List<Row> kept = rows.stream()
                .sorted(Comparator.comparing(row -> !row.tables.contains(chosen)))
                .limit(most)
                .toList();
        return rows.stream().filter(kept::contains).toList();
    }

    private List<Row> rows(Palette palette) {
        JvmSeries all = JvmSeries.of(marked.recording());
        List<Row> rows = new ArrayList<>();
        if (highest(all.throttledShare()) > 0) {
            Series throttled =
                    new Series("Periods throttled", palette.danger(), Series.Shape.RATE, all.throttledShare());
            double cores = limit(JvmDetails.Detail.CONTAINER_CORES);
            String remark = cores > 0 ? "limit " + Units.number(cores) + " cores" : "";
            rows.add(new Row(plot("Container", PlotUnit.FRACTION, throttled), remark, Set.of(JvmTable.THROTTLING)));
        }
        Series live = line("Live", palette.accent(), all.threads());
        Series daemon = line("Daemon", palette.muted(), all.daemonThreads());
        rows.add(new Row(
                plot("Threads", PlotUnit.COUNT, daemon, live),
                "without virtual threads",
                Set.of(JvmTable.THREAD_STARTS)));
        Series loaded = line("Loaded", palette.accent(), all.classes());
        Series unloaded = line("Unloaded since the start", palette.muted(), all.unloadedClasses());
        rows.add(new Row(plot("Classes", PlotUnit.COUNT, unloaded, loaded), "", Set.of(JvmTable.LOADERS)));
        Series operations = new Series("Operation", palette.accent(), Series.Shape.POINTS, all.operations());
        Series waits =
                new Series("Time to reach its safepoint", palette.system(), Series.Shape.POINTS, all.safepointWaits());
        long threshold = marked.facts().coverage(Topic.VM_OPERATIONS).thresholdNanos();
        rows.add(new Row(
                plot("VM operations", PlotUnit.DURATION, operations, waits),
                threshold > 0 ? "recorded from " + Units.duration(threshold) : "",
                Set.of(JvmTable.OPERATIONS, JvmTable.SAFEPOINTS)));
        Series compiling = new Series("Threads compiling", palette.accent(), Series.Shape.RATE, all.compilerCores());
        rows.add(new Row(
                plot("Compiler", PlotUnit.DECIMAL, compiling),
                "counted when a compilation ends",
                Set.of(JvmTable.COMPILATIONS, JvmTable.DEOPTIMISATIONS)));
        long cacheLimit = (long) limit(JvmDetails.Detail.MAX_CODE_CACHE);
        rows.add(new Row(
                plot("Code cache", PlotUnit.BYTES, line("Used", palette.accent(), all.codeCacheBytes())),
                cacheLimit > 0 ? "limit " + Units.bytes(cacheLimit) : "",
                Set.of(JvmTable.CODE_CACHE)));
        rows.removeIf(row -> row.plot.series().isEmpty());
        return rows;
    }

    private double limit(JvmDetails.Detail detail) {
        return JvmDetails.of(marked.facts()).limit(detail);
    }

    private static Series line(String name, int colour, TimeSeries values) {
        return new Series(name, colour, Series.Shape.LINE, values);
    }

    /** Leaves out the series that have no value. */
    private static SeriesPlot plot(String title, PlotUnit unit, Series... series) {
        return new SeriesPlot(
                title,
                unit,
                Arrays.stream(series).filter(one -> highest(one.values()) >= 0).toList());
    }

    private static double highest(TimeSeries values) {
        return values.extremes(0, values.size()).high();
    }
}
