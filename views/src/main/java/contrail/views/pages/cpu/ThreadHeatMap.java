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
import contrail.views.time.TimeAxis;
import java.util.Arrays;
import java.util.List;

/** Draws a row per thread, coloured by the highest load under each pixel. */
record ThreadHeatMap(Drawing drawing, TimeAxis axis, Recording recording) {
    static final double ROW_HEIGHT = 17;

    private static final float NO_READING = -1;

    void draw(Box box, List<ThreadCpu> threads) {
        Box heading = box.top(ROW_HEIGHT);
        String assumption = requireNonNullElse(recording.facts().threadLoad().note(), "");
        drawing.text(
                "Busiest threads",
                axis.gutter(heading),
                TextStyle.small(drawing.palette().muted()).bold());
        String note = "Full colour is one core. " + assumption;
        drawing.note(note, axis.plot(heading));
        drawing.probe(axis.plot(heading), (_, _) -> new Hit(note, null));
        LaneNames names = new LaneNames(threads.stream().map(one -> recording.threadName(one.thread())));
        for (int i = 0; i < threads.size(); i++) {
            drawThread(
                    box.below((i + 1) * ROW_HEIGHT).top(ROW_HEIGHT - 2),
                    threads.get(i).thread(),
                    names);
        }
    }

    private void drawThread(Box line, int thread, LaneNames names) {
        double[] cores = coresPerPixel(line, thread);
        int runStart = 0;
        for (int pixel = 1; pixel <= cores.length; pixel++) {
            if (pixel == cores.length || cores[pixel] != cores[runStart]) {
                drawing.fill(
                        axis.left() + runStart, line.y(), pixel - runStart, line.height(), colour(cores[runStart]));
                runStart = pixel;
            }
        }
        String name = recording.threadName(thread);
        names.draw(drawing, name, axis.gutter(line));
        drawing.probe(line, (x, _) -> {
            String tooltip = x < axis.left() ? name : name + "\n" + describe(cores[axis.pixelAt(x)]);
            return new Hit(tooltip, new Focus.OneThread(thread));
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
        return palette.tint(palette.state(ThreadState.RUNNING), 0.1 + 0.9 * Math.min(1, cores));
    }

    private static String describe(double cores) {
        return cores == NO_READING ? "No reading" : Units.number(cores) + " cores";
    }
}
