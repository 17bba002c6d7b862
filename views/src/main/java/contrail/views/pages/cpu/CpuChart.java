package contrail.views.pages.cpu;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.topics.cpu.CpuSeries;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.views.draw.Box;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.focus.LaneKey;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.TimeAxis;
import contrail.views.time.TimeChart;
import contrail.views.time.Tracks;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** JVM load stacked in front of the machine's, over a heat map of the busiest threads. */
public record CpuChart(
        Scope marked,
        TimeRange view,
        List<ThreadCpu> busiest,
        Set<LaneKey> openPools,
        boolean inCores,
        @Nullable ComparedScopes compared)
        implements TimeChart.OfProcess, ComparingChart {
    /** The most of the chart's height that the heat map takes. */
    private static final double HEAT_MAP_SHARE = 0.3;

    private static final double UNFOLDED_SHARE = 0.6;

    public static CpuChart of(Scope scope) {
        return new CpuChart(
                Scope.of(scope.recording()), scope.recordedRange(), ThreadCpu.busiest(scope), Set.of(), false, null);
    }

    /** Quick. */
    @Override
    public CpuChart against(@Nullable ComparedScopes scopes) {
        return new CpuChart(marked, view, busiest, openPools, inCores, scopes);
    }

    @Override
    public String title() {
        return "CPU load";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        double share = openPools.isEmpty() ? HEAT_MAP_SHARE : UNFOLDED_SHARE;
        long mostThreads = (long) (box.height() * share / ThreadHeatMap.ROW_HEIGHT);
        List<ThreadHeatMap.Line> threads = ThreadHeatMap.lines(marked.recording(), busiest, openPools).stream()
                .limit(mostThreads)
                .toList();
        boolean hasLoad = load().size() > 0;
        if (!hasLoad && threads.isEmpty()) {
            drawing.empty(box, marked, Topic.CPU_LOAD);
            return;
        }
        List<Drawing.Key> keys = new ArrayList<>(keys(drawing.palette()));
        if (compared != null) {
            keys.add(BaselineOverlay.key(drawing.palette()));
        }
        Box ruled = drawing.legend(box, keys, remark());
        drawRuled(drawing, ruled, (axis, rest) -> {
            double heatMapHeight = threads.isEmpty() ? 0 : (threads.size() + 1) * ThreadHeatMap.ROW_HEIGHT + 8;
            Box loadRow = rest.top(rest.height() - heatMapHeight).inset(0, 10);
            if (hasLoad) {
                Tracks.cpu(drawing, axis, loadRow, load());
                drawScale(drawing, axis, loadRow);
                drawContainerLimit(drawing, axis.plot(loadRow));
                drawCollections(drawing, axis, loadRow);
                if (BaselineOverlay.of(compared) instanceof BaselineOverlay overlay) {
                    overlay.traceCpu(drawing, axis, axis.plot(loadRow), load(), this::scaleLabel);
                }
            } else {
                drawing.empty(loadRow, marked, Topic.CPU_LOAD);
            }
            if (!threads.isEmpty()) {
                new ThreadHeatMap(drawing, axis, marked.recording()).draw(rest.below(loadRow.height() + 20), threads);
            }
        });
    }

    private CpuLoad load() {
        return marked.facts().cpuLoad();
    }

    /** Says what 100% stands for, and how many readings are missing. */
    private String remark() {
        CpuLoad load = load();
        StringBuilder remark = new StringBuilder("100% is the whole machine");
        if (load.processors() > 0) {
            remark.append(", ").append(Units.count(load.processors(), "hardware thread"));
            remark.append(load.note() == null ? "" : " (inferred)");
        } else {
            remark.append("; its size is not recorded");
        }
        if (!Double.isNaN(load.containerCores())) {
            remark.append(" · container limit " + Units.number(load.containerCores()) + " cores");
        }
        long gaps = CpuSeries.gapCount(marked.recording());
        if (gaps > 0) {
            remark.append(" · " + Units.count(gaps, "invalid reading") + " left as gaps");
        }
        return remark.toString();
    }

    private void drawScale(Drawing drawing, TimeAxis axis, Box row) {
        Box plot = axis.plot(row);
        int gridColour = Palette.translucent(drawing.palette().muted(), 0.22);
        int steps = plot.height() < 90 ? 2 : 4;
        for (int step = 0; step <= steps; step++) {
            double share = step / (double) steps;
            double y = Math.round(plot.bottom() - plot.height() * share);
            drawing.fill(plot.x(), y, plot.width(), 1, gridColour);
            drawing.noteRight(scaleLabel(share), axis.gutter(new Box(row.x(), y - 7, row.width(), 14)));
        }
    }

    private String scaleLabel(double share) {
        int processors = load().processors();
        return inCores && processors > 0 ? Units.number(share * processors) + " cores" : Units.percent(share);
    }

    private void drawContainerLimit(Drawing drawing, Box plot) {
        CpuLoad load = load();
        if (load.containerCores() < load.processors()) {
            double y = plot.bottom() - plot.height() * load.containerCores() / load.processors();
            drawing.line(drawing.palette().danger(), 1, true, plot.x(), y, plot.right(), y);
            drawing.noteRight("container limit", new Box(plot.x(), y - 16, plot.width() - 4, 16));
        }
    }

    /** Each collection is a faint band across the plot, and a solid mark above it. */
    private void drawCollections(Drawing drawing, TimeAxis axis, Box row) {
        for (Pauses pauses : marked.facts().pauses()) {
            if (pauses.kind() == Pauses.Kind.GC) {
                Tracks.pauses(drawing, axis, row, pauses, 0.14);
                Tracks.pauses(drawing, axis, new Box(row.x(), row.y() - 7, row.width(), 5), pauses, 1);
            }
        }
    }

    private static List<Drawing.Key> keys(Palette palette) {
        return List.of(
                new Drawing.Key("JVM user", palette.user()),
                new Drawing.Key("JVM system", palette.system()),
                new Drawing.Key("Machine", palette.machine()),
                new Drawing.Key("GC pause", palette.pause(Pauses.Kind.GC)));
    }
}
