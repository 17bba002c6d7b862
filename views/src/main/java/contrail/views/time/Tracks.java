package contrail.views.time;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.cpu.CpuSeries;
import contrail.model.facts.CpuLoad;
import contrail.model.facts.Pauses;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import java.util.List;
import java.util.stream.IntStream;

/** The whole-process tracks: CPU load, pauses, and the strip that shows where the view lies in the recording. */
public final class Tracks {
    public static final double STRIP_HEIGHT = 26;

    private Tracks() {}

    public static List<Drawing.Key> cpuKeys(Palette palette) {
        return List.of(
                new Drawing.Key("JVM user", palette.user()),
                new Drawing.Key("JVM system", palette.system()),
                new Drawing.Key("Machine", palette.machine()),
                new Drawing.Key("GC pause", palette.pause(Pauses.Kind.GC)));
    }

    /** Each pixel shows the highest reading under it, so spikes survive zooming out. */
    public static void cpu(Drawing drawing, TimeAxis axis, Box row, CpuLoad load) {
        CpuSeries series = new CpuSeries(load);
        CpuSeries.Envelope envelope = series.envelope(axis.view(), axis.pixels());
        area(drawing, axis.plot(row), envelope.machineMax(), drawing.palette().machine());
        area(drawing, axis.plot(row), envelope.jvmMax(), drawing.palette().system());
        area(drawing, axis.plot(row), envelope.userMax(), drawing.palette().user());
        drawing.probe(axis.plot(row), (x, _) -> {
            int reading = series.readingAt(axis.nanos(x));
            return new Hit(
                    drawing.display().time(axis.nanos(x))
                            + (reading < 0
                                    ? "\nNo CPU reading"
                                    : "\nJVM user " + share(load.jvmUser()[reading], load) + "\nJVM system "
                                            + share(load.jvmSystem()[reading], load) + "\nMachine "
                                            + share(load.machineTotal()[reading], load)),
                    null);
        });
    }

    /** Steps of values from 0 to 1, one per pixel. NaN is a gap. */
    public static void area(Drawing drawing, Box plot, float[] values, int colour) {
        for (int first = 0, end = 1; first < values.length; first = end++) {
            while (end < values.length && values[end] == values[first]) {
                end++;
            }
            double height = values[first] > 0 ? Math.max(1, Math.round(Math.min(1, values[first]) * plot.height())) : 0;
            drawing.fill(plot.x() + first, plot.bottom() - height, end - first, height, colour);
        }
    }

    /** Counts per pixel, scaled to the highest, which the label gives. */
    public static void counter(Drawing drawing, TimeAxis axis, Box row, float[] counts, String name, int colour) {
        float highest = (float) IntStream.range(0, counts.length)
                .mapToDouble(pixel -> counts[pixel])
                .max()
                .orElse(0);
        float[] shares = new float[counts.length];
        for (int pixel = 0; pixel < counts.length; pixel++) {
            shares[pixel] = counts[pixel] / Math.max(1, highest);
        }
        area(drawing, axis.plot(row), shares, colour);
        drawing.note(name + ", 0 to " + Math.round(highest), axis.gutter(row));
        drawing.probe(
                axis.plot(row),
                (x, _) -> new Hit(
                        name + ": " + Math.round(counts[Math.clamp((long) (x - axis.left()), 0, counts.length - 1)]),
                        null));
    }

    /** Pauses never overlap, so one search per pixel skips those that share it. */
    public static void pauses(Drawing drawing, TimeAxis axis, Box row, Pauses pauses, double opacity) {
        EventTable table = pauses.table();
        int colour = Palette.translucent(drawing.palette().pause(pauses.kind()), opacity);
        for (int i = Math.max(0, table.firstStartingAt(axis.view().startNanos()) - 1);
                i < table.size() && table.start(i) <= axis.view().endNanos();
                i++) {
            if (table.end(i) >= axis.view().startNanos()) {
                Box bar = axis.bar(table.start(i), table.end(i), row);
                EventRef pause = new EventRef(table, i);
                drawing.fill(bar, colour);
                drawing.probe(
                        bar.inset(-1, 0),
                        (_, _) -> new Hit(
                                pauses.kind().label() + " of " + Units.duration(pause.duration()) + "\n"
                                        + table.symbols().text(pauses.name().getInt(pause.row()), "") + "\n"
                                        + drawing.display().time(pause.start()),
                                new Focus.Event(pause)));
                i = Math.max(i, table.firstStartingAt(axis.nanos(bar.right())) - 2);
            }
        }
    }

    /** Draws the strip along the top of the box, and returns the box below. */
    public static Box strip(Drawing drawing, Box box, Recording recording, TimeRange view) {
        TimeAxis whole = TimeAxis.of(recording.span(), box);
        Box row = box.top(STRIP_HEIGHT).inset(0, 2);
        Palette palette = drawing.palette();
        drawing.note("Whole recording, " + Units.duration(recording.span().lengthNanos()), whole.gutter(row));
        drawing.fill(whole.plot(row), palette.panel());
        area(
                drawing,
                whole.plot(row),
                new CpuSeries(recording.facts().cpuLoad())
                        .envelope(whole.view(), whole.pixels())
                        .jvmMax(),
                palette.border());
        Box brush = whole.bar(view.startNanos(), view.endNanos(), row);
        drawing.fill(brush, Palette.translucent(palette.accent(), view.equals(recording.span()) ? 0.05 : 0.2));
        drawing.fill(brush.x() - 1, brush.y(), 2, brush.height(), palette.accent());
        drawing.fill(brush.right() - 1, brush.y(), 2, brush.height(), palette.accent());
        drawing.probe(whole.plot(row), (_, _) -> new Hit("Drag to choose what is shown", new Target.Strip()));
        return box.below(STRIP_HEIGHT);
    }

    private static String share(float fraction, CpuLoad load) {
        return Float.isNaN(fraction)
                ? "not measured"
                : Units.percent(fraction)
                        + (load.processors() > 0
                                ? " (" + Units.number(fraction * (double) load.processors()) + " cores)"
                                : "");
    }
}
