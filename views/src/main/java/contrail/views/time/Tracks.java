package contrail.views.time;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.wording.DumpSeriesWording;
import contrail.model.topics.cpu.CpuSeries;
import contrail.views.draw.Box;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The whole-process tracks: CPU load, pauses, and the strip that shows where the view lies in the recording. */
public final class Tracks {
    public static final double STRIP_HEIGHT = 26;

    private static final double LOWEST_PAUSE = 0.35;

    /** Idle threads are most of a server's, and would flatten the others. */
    public static final List<ThreadState> AT_WORK = Stream.concat(
                    ThreadState.STALLED.stream(), Stream.of(ThreadState.RUNNING))
            .toList();

    private Tracks() {}

    /** Each pixel shows the highest reading under it, so spikes survive zooming out. */
    public static void cpu(Drawing drawing, TimeAxis axis, Box row, CpuLoad load) {
        CpuSeries series = new CpuSeries(load);
        CpuSeries.Envelope envelope = series.envelope(axis.view(), axis.pixels());
        area(drawing, axis.plot(row), envelope.machineMax(), drawing.palette().machine());
        area(drawing, axis.plot(row), envelope.jvmMax(), drawing.palette().system());
        area(drawing, axis.plot(row), envelope.userMax(), drawing.palette().user());
        drawing.probe(axis.plot(row), (x, _) -> {
            long nanos = axis.nanos(x);
            return new Hit(drawing.display().time(nanos) + "\n" + describeReading(series, nanos), null);
        });
    }

    /** Steps of values from 0 to 1, one per pixel. NaN is a gap. */
    public static void area(Drawing drawing, Box plot, float[] values, int colour) {
        int runStart = 0;
        for (int pixel = 1; pixel <= values.length; pixel++) {
            float value = values[runStart];
            if (pixel == values.length || values[pixel] != value) {
                double height = value > 0 ? Math.max(1, Math.round(Math.min(1, value) * plot.height())) : 0;
                drawing.fill(plot.x() + runStart, plot.bottom() - height, pixel - runStart, height, colour);
                runStart = pixel;
            }
        }
    }

    /** Counts per pixel, scaled to the highest, under the line of the baseline's counts, which may be empty. */
    public static void counter(
            Drawing drawing, TimeAxis axis, Box row, float[] counts, float[] before, String name, int colour) {
        float highest = Math.max(BaselineOverlay.highest(counts), BaselineOverlay.highest(before));
        float[] shares = new float[counts.length];
        for (int pixel = 0; pixel < counts.length; pixel++) {
            shares[pixel] = counts[pixel] / Math.max(1, highest);
        }
        area(drawing, axis.plot(row), shares, colour);
        drawing.note(name + ", 0 to " + Math.round(highest), axis.gutter(row));
        drawing.probe(axis.plot(row), (x, _) -> new Hit(name + ": " + Math.round(counts[axis.pixelAt(x)]), null));
        BaselineOverlay.trace(
                drawing, axis.plot(row), before, Math.max(1, highest), count -> Units.count(Math.round(count)));
    }

    /** Pauses never overlap, so after each bar one search skips the pauses that it hides. */
    public static void pauses(Drawing drawing, TimeAxis axis, Box row, Pauses pauses, double opacity) {
        EventTable table = pauses.table();
        TimeRange view = axis.view();
        int colour = Palette.translucent(drawing.palette().pause(pauses.kind()), opacity);
        int index = Math.max(0, lastStartingBefore(table, view.startNanos()));
        while (index < table.size() && table.start(index) <= view.endNanos()) {
            int next = index + 1;
            if (table.end(index) >= view.startNanos()) {
                Box bar = axis.bar(table.start(index), table.end(index), row);
                EventRef pause = new EventRef(table, index);
                next = Math.max(next, lastStartingBefore(table, axis.nanos(bar.right())));
                // Many short pauses must not look like one long one, so a bar is as high as its share of the pixel.
                double share = (next - index) * (double) table.duration(index) / axis.nanosPerPixel();
                drawing.fill(bar.below(Math.floor(bar.height() * (1 - Math.clamp(share, LOWEST_PAUSE, 1)))), colour);
                drawing.probe(bar.inset(-1, 0), (_, _) -> pauseHit(pauses, pause, drawing.display()));
            }
            index = next;
        }
    }

    /** Draws the strip along the top of the box, and returns the box below. */
    public static Box strip(Drawing drawing, Box box, Recording recording, TimeAxis axis) {
        TimeRange view = axis.view();
        TimeAxis whole = TimeAxis.of(recording.extent(), box, axis.left() - box.x());
        Box row = box.top(STRIP_HEIGHT).inset(0, 2);
        Palette palette = drawing.palette();
        String name = recording.extent().equals(recording.span()) ? "Whole recording, " : "With its logs, ";
        drawing.note(name + Units.duration(recording.extent().lengthNanos()), whole.gutter(row));
        drawing.fill(whole.plot(row), palette.panel());
        CpuSeries series = new CpuSeries(recording.facts().cpuLoad());
        area(
                drawing,
                whole.plot(row),
                series.envelope(whole.view(), whole.pixels()).jvmMax(),
                palette.border());
        UnreadTime.draw(drawing, whole, row, recording);
        Box brush = whole.bar(view.startNanos(), view.endNanos(), row);
        drawing.fill(brush, Palette.translucent(palette.accent(), view.equals(whole.view()) ? 0.05 : 0.2));
        drawing.fill(brush.x() - 1, brush.y(), 2, brush.height(), palette.accent());
        drawing.fill(brush.right() - 1, brush.y(), 2, brush.height(), palette.accent());
        drawing.probe(whole.plot(row), (_, _) -> new Hit("Drag to choose what is shown", new Target.Strip()));
        return box.below(STRIP_HEIGHT);
    }

    /** -1 if there is no such row. */
    private static int lastStartingBefore(EventTable table, long nanos) {
        return table.firstStartingAt(nanos) - 1;
    }

    private static Hit pauseHit(Pauses pauses, EventRef pause, DisplayOptions display) {
        String heading = pauses.kind().label() + " of " + Units.duration(pause.duration());
        String name = pause.table().symbols().text(pauses.name().getInt(pause.row()), "");
        return new Hit(String.join("\n", heading, name, display.time(pause.start())), new Focus.Event(pause));
    }

    private static String describeReading(CpuSeries series, long nanos) {
        int reading = series.readingAt(nanos);
        if (reading < 0) {
            return "No CPU reading";
        }
        CpuLoad load = series.load();
        return String.join(
                "\n",
                "JVM user " + share(load.jvmUser()[reading], load),
                "JVM system " + share(load.jvmSystem()[reading], load),
                "Machine " + share(load.machineTotal()[reading], load));
    }

    private static String share(float fraction, CpuLoad load) {
        if (Float.isNaN(fraction)) {
            return "not measured";
        }
        if (load.processors() == 0) {
            return Units.percent(fraction);
        }
        return Units.percent(fraction) + " (" + Units.number(fraction * (double) load.processors())
                + (load.note() == null ? " cores)" : " cores, inferred)");
    }

    /** The keys of those states that occur in the dumps. */
    public static List<Drawing.Key> stateKeys(List<ThreadState> states, Collection<DumpCensus> dumps, Palette palette) {
        return states.stream()
                .filter(state -> dumps.stream().anyMatch(census -> census.count(state) > 0))
                .map(state -> new Drawing.Key(state.label(), palette.state(state)))
                .toList();
    }

    /** Stacks the dump's threads that are at work. The column's full height stands for the top. */
    public static void dumpBar(Drawing drawing, Box column, DumpCensus census, double top) {
        double bottom = column.bottom();
        for (ThreadState state : AT_WORK) {
            if (census.count(state) > 0) {
                double height = Math.max(1, Math.floor(column.height() * census.count(state) / top));
                bottom -= height;
                drawing.fill(
                        column.x(),
                        bottom,
                        column.width(),
                        height,
                        drawing.palette().state(state));
            }
        }
    }

    public static Hit dumpHit(Drawing drawing, Recording recording, DumpCensus census) {
        String title = DumpSeriesWording.title(
                recording, census.dump(), drawing.display().text());
        return new Hit(title + "\n" + DumpSeriesWording.counts(census), new Focus.Dumped(census.dump(), List.of()));
    }
}
