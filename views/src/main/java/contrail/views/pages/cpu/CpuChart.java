package contrail.views.pages.cpu;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.cpu.CpuSeries;
import contrail.model.cpu.ThreadCpu;
import contrail.model.facts.CpuLoad;
import contrail.model.facts.Facts;
import contrail.model.facts.Pauses;
import contrail.model.facts.ThreadLoad;
import contrail.model.facts.Topic;
import contrail.model.table.RowGroups;
import contrail.model.threads.RowsByThread;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.time.TimeAxis;
import contrail.views.time.Tracks;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** JVM load stacked in front of the machine's, over a heat map of the busiest threads. */
public record CpuChart(Scope marked, TimeRange view, List<ThreadCpu> busiest, boolean inCores) implements Chart {
    private static final double ROW_HEIGHT = 17;

    public static CpuChart of(Scope scope) {
        return new CpuChart(Scope.of(scope.recording()), scope.recordedRange(), ThreadCpu.busiest(scope), false);
    }

    @Override
    public String title() {
        return "CPU load";
    }

    @Override
    public Scope scope() {
        return Scope.of(marked.recording()).with(view);
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        Facts facts = marked.facts();
        TimeAxis axis = TimeAxis.of(view, box);
        List<ThreadCpu> threads = busiest.stream()
                .filter(use -> !Double.isNaN(use.peakCores()))
                .limit((long) (box.height() * 0.36 / ROW_HEIGHT))
                .toList();
        if (facts.cpuLoad().size() == 0 && threads.isEmpty()) {
            drawing.empty(box, marked, Topic.CPU_LOAD);
            return;
        }
        Box ruled = drawing.legend(box, Tracks.cpuKeys(drawing.palette()), denominator(facts.cpuLoad()));
        Box rest = axis.ruler(drawing, ruled, marked.recording().span().startNanos());
        Box plot = rest.top(rest.height() - (threads.isEmpty() ? 0 : (threads.size() + 1) * ROW_HEIGHT + 8))
                .inset(0, 10);
        if (facts.cpuLoad().size() == 0) {
            drawing.empty(plot, marked, Topic.CPU_LOAD);
        } else {
            load(drawing, axis, plot);
        }
        if (!threads.isEmpty()) {
            heatMap(drawing, axis, rest.below(plot.height() + 20), threads);
        }
        axis.selection(drawing, ruled, marked.range());
    }

    private static String denominator(CpuLoad load) {
        long gaps = IntStream.range(0, load.size())
                .filter(new CpuSeries(load)::hasGap)
                .count();
        return "100% is the whole machine"
                + (load.processors() > 0
                        ? ", " + Units.count(load.processors(), "hardware thread")
                        : "; its size is not recorded")
                + (Double.isNaN(load.containerCores())
                        ? ""
                        : " · container limit " + Units.number(load.containerCores()) + " cores")
                + (gaps == 0 ? "" : " · " + Units.count(gaps, "invalid reading") + " left as gaps");
    }

    private void load(Drawing drawing, TimeAxis axis, Box row) {
        CpuLoad load = marked.facts().cpuLoad();
        Box plot = axis.plot(row);
        Tracks.cpu(drawing, axis, row, load);
        int steps = plot.height() < 90 ? 2 : 4;
        for (int step = 0; step <= steps; step++) {
            double share = step / (double) steps;
            double y = Math.round(plot.bottom() - plot.height() * share);
            drawing.fill(
                    plot.x(),
                    y,
                    plot.width(),
                    1,
                    Palette.translucent(drawing.palette().muted(), 0.22));
            drawing.noteRight(
                    inCores && load.processors() > 0
                            ? Units.number(share * load.processors()) + " cores"
                            : Units.percent(share),
                    axis.gutter(new Box(row.x(), y - 7, row.width(), 14)));
        }
        if (load.containerCores() < load.processors()) {
            double y = plot.bottom() - plot.height() * load.containerCores() / load.processors();
            drawing.line(drawing.palette().danger(), 1, true, plot.x(), y, plot.right(), y);
            drawing.noteRight("container limit", new Box(plot.x(), y - 16, plot.width() - 4, 16));
        }
        marked.facts().pauses().stream()
                .filter(pauses -> pauses.kind() == Pauses.Kind.GC)
                .forEach(pauses -> {
                    Tracks.pauses(drawing, axis, row, pauses, 0.14);
                    Tracks.pauses(drawing, axis, new Box(row.x(), row.y() - 7, row.width(), 5), pauses, 1);
                });
    }

    private void heatMap(Drawing drawing, TimeAxis axis, Box box, List<ThreadCpu> threads) {
        ThreadLoad load = marked.facts().threadLoad();
        Palette palette = drawing.palette();
        drawing.text(
                "Busiest threads",
                axis.gutter(box.top(ROW_HEIGHT)),
                TextStyle.small(palette.muted()).bold());
        drawing.note("Full colour is one core. " + requireNonNullElse(load.note(), ""), axis.plot(box.top(ROW_HEIGHT)));
        RowGroups rows = RowsByThread.of(marked.recording(), load.table());
        for (int i = 0; i < threads.size(); i++) {
            int thread = threads.get(i).thread();
            Box line = box.below((i + 1) * ROW_HEIGHT).top(ROW_HEIGHT - 2);
            double[] cores = new double[axis.pixels()];
            Arrays.fill(cores, -1);
            for (int at = Math.max(0, rows.firstStartingAt(load.table(), thread, view.startNanos()) - 1);
                    at < rows.size(thread) && load.table().start(rows.row(thread, at)) <= view.endNanos();
                    at++) {
                int row = rows.row(thread, at);
                Box bar = axis.bar(load.table().start(row), load.table().end(row), line);
                for (int pixel = (int) (bar.x() - axis.left());
                        load.table().end(row) > view.startNanos() && pixel < bar.right() - axis.left();
                        pixel++) {
                    cores[pixel] = Math.max(cores[pixel], load.cores().getDouble(row));
                }
            }
            for (int first = 0, end = 1; first < cores.length; first = end++) {
                while (end < cores.length && cores[end] == cores[first]) {
                    end++;
                }
                drawing.fill(
                        axis.left() + first,
                        line.y(),
                        end - first,
                        line.height(),
                        cores[first] < 0
                                ? palette.state(ThreadState.UNKNOWN)
                                : palette.tint(
                                        palette.state(ThreadState.RUNNING), 0.1 + 0.9 * Math.min(1, cores[first])));
            }
            String name = marked.recording().threadName(thread);
            drawing.text(name, axis.gutter(line), palette.text());
            drawing.probe(line, (x, _) -> {
                double value = cores[Math.clamp((long) (x - axis.left()), 0, cores.length - 1)];
                return new Hit(
                        name
                                + (x < axis.left()
                                        ? ""
                                        : value < 0 ? "\nNo reading" : "\n" + Units.number(value) + " cores"),
                        new Focus.OneThread(thread));
            });
        }
    }
}
