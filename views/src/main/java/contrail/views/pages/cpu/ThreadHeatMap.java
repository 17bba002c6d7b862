package contrail.views.pages.cpu;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import contrail.model.data.text.Units;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.LaneNames;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Draws a row per pool or thread, coloured by the highest load under each pixel. */
record ThreadHeatMap(Drawing drawing, TimeAxis axis, Recording recording) {
    static final double ROW_HEIGHT = 17;
    private static final float NO_READING = -1;
    private static final double INDENT = 14;

    /** One thread, or a pool with the sum of its threads. */
    record Line(String label, List<Integer> threads, boolean isOpen, boolean isInPool) {
        boolean isPool() {
            return threads.size() > 1;
        }
    }

    /** The pools in the order of their CPU time, each followed by its threads if it is open. */
    static List<Line> lines(Recording recording, List<ThreadCpu> busiest, Set<LaneKey> open) {
        Map<String, List<ThreadCpu>> pools = busiest.stream()
                .filter(ThreadCpu::hasReadings)
                .collect(Collectors.groupingBy(
                        use -> recording.poolName(use.thread()), LinkedHashMap::new, Collectors.toList()));
        List<List<ThreadCpu>> ranked = new ArrayList<>(pools.values());
        ranked.sort(Comparator.comparingLong(
                pool -> -pool.stream().mapToLong(ThreadCpu::cpuNanos).sum()));
        List<Line> lines = new ArrayList<>();
        for (List<ThreadCpu> pool : ranked) {
            List<Integer> threads = pool.stream().map(ThreadCpu::thread).toList();
            String name = recording.poolName(threads.getFirst());
            boolean isPool = threads.size() > 1;
            boolean isOpen = open.contains(new LaneKey.Pool(name));
            if (isPool) {
                lines.add(new Line(name + " (" + Units.count(threads.size()) + ")", threads, isOpen, false));
            }
            if (isOpen || !isPool) {
                threads.forEach(
                        thread -> lines.add(new Line(recording.threadName(thread), List.of(thread), false, isPool)));
            }
        }
        return lines;
    }

    void draw(Box box, List<Line> lines) {
        Box heading = box.top(ROW_HEIGHT);
        String assumption = requireNonNullElse(recording.facts().threadLoad().note(), "");
        drawing.text(
                "Busiest threads",
                axis.gutter(heading),
                TextStyle.small(drawing.palette().muted()).bold());
        String note = "Full colour is one core or more. " + assumption;
        drawing.note(note, axis.plot(heading));
        drawing.probe(axis.plot(heading), (_, _) -> new Hit(note, null));
        LaneNames names = new LaneNames(lines.stream().map(Line::label));
        for (int i = 0; i < lines.size(); i++) {
            drawLine(box.below((i + 1) * ROW_HEIGHT).top(ROW_HEIGHT - 2), lines.get(i), names);
        }
    }

    private void drawLine(Box box, Line line, LaneNames names) {
        double[] cores = new double[axis.pixels()];
        Arrays.fill(cores, NO_READING);
        for (int thread : line.threads()) {
            double[] own = coresPerPixel(box, thread);
            Arrays.setAll(
                    cores, pixel -> own[pixel] == NO_READING ? cores[pixel] : Math.max(0, cores[pixel]) + own[pixel]);
        }
        int runStart = 0;
        for (int pixel = 1; pixel <= cores.length; pixel++) {
            if (pixel == cores.length || cores[pixel] != cores[runStart]) {
                drawing.fill(axis.left() + runStart, box.y(), pixel - runStart, box.height(), colour(cores[runStart]));
                runStart = pixel;
            }
        }
        Box gutter = axis.gutter(box);
        double indent = line.isInPool() ? 2 * INDENT : INDENT;
        names.draw(
                drawing,
                line.label(),
                new Box(gutter.x() + indent, gutter.y(), gutter.width() - indent, gutter.height()));
        int first = line.threads().getFirst();
        Target target = line.isPool()
                ? new Target.Toggle(new LaneKey.Pool(recording.poolName(first)))
                : new Focus.OneThread(first);
        if (line.isPool()) {
            drawing.chevron(gutter.x() + 4, gutter.middle(), line.isOpen());
        }
        drawing.probe(box, (x, _) -> {
            String load = x < axis.left() ? "" : "\n" + describe(cores[axis.pixelAt(x)]);
            return new Hit(line.label() + load, target);
        });
    }

    private double[] coresPerPixel(Box line, int thread) {
        ThreadLoad load = recording.facts().threadLoad();
        EventTable table = load.table();
        RowGroups rows = RowsByThread.of(recording, table);
        TimeRange view = axis.view();
        double[] cores = new double[axis.pixels()];
        Arrays.fill(cores, NO_READING);
        // The reading before the first that starts in the view may reach into it.
        int first = Math.max(0, rows.firstStartingAt(table, thread, view.startNanos()) - 1);
        int end = rows.firstStartingAt(table, thread, view.endNanos() + 1);
        for (int index = first; index < end; index++) {
            int row = rows.row(thread, index);
            if (table.end(row) > view.startNanos()) {
                Box bar = axis.bar(table.start(row), table.end(row), line);
                double reading = load.cores().getDouble(row);
                for (int pixel = axis.pixelAt(bar.x()); pixel < bar.right() - axis.left(); pixel++) {
                    cores[pixel] = Math.max(cores[pixel], reading);
                }
            }
        }
        return cores;
    }

    private int colour(double cores) {
        Palette palette = drawing.palette();
        if (cores == NO_READING) {
            return palette.state(ThreadState.UNKNOWN);
        }
        return palette.tint(palette.state(ThreadState.RUNNING), 0.12 + 0.88 * Math.sqrt(Math.min(1, cores)));
    }

    private static String describe(double cores) {
        return cores == NO_READING ? "No reading" : Units.number(cores) + " cores";
    }
}
