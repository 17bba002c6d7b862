package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.facts.Pauses;
import contrail.model.data.text.Units;
import contrail.model.threads.spans.StalledThreads;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.TextStyle;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.TimeAxis;
import contrail.views.time.Tracks;
import java.util.ArrayList;
import java.util.List;

/** The tracks between the ruler and the lanes. A new one is an entry in {@link #of}. */
final class HeaderTracks {
    private static final String CPU_LABEL = "CPU, 0 to 100% of the machine";
    private static final int CPU_HEIGHT = 34;
    private static final int PAUSES_HEIGHT = 16;
    /** Room for the line under the last track. */
    private static final int GAP = 3;

    private static final int STALLS_HEIGHT = 44;
    /** The scale reaches at least this far, so that the odd wait of a healthy program stays low. */
    private static final int LEAST_SCALE = 4;

    private interface Painter {
        /** Draws the track with its label. */
        void paint(Drawing drawing, TimeAxis axis, Box row, Scope scope);
    }

    private record Track(int height, Painter painter) {}

    private HeaderTracks() {}

    /** The width of a gutter that holds the longest of the labels. */
    static double labelWidth() {
        return TextStyle.noteWidth(CPU_LABEL) + 20;
    }

    static double height(Recording recording) {
        return of(recording).stream().mapToInt(Track::height).sum() + GAP;
    }

    /** The scope's threads are those that are counted as stalled. The other tracks are about the whole VM. */
    static void draw(Drawing drawing, TimeAxis axis, Box box, Scope scope) {
        Box rest = box;
        for (Track track : of(scope.recording())) {
            track.painter.paint(drawing, axis, rest.top(track.height), scope);
            rest = rest.below(track.height);
        }
        drawing.fill(rest.top(1), drawing.palette().grid());
    }

    /** The tracks that the recording has data for. The FX thread asks for their height, so this must be quick. */
    private static List<Track> of(Recording recording) {
        List<Track> tracks = new ArrayList<>();
        if (recording.facts().cpuLoad().size() > 0) {
            tracks.add(new Track(CPU_HEIGHT, HeaderTracks::cpu));
        }
        if (!recording.facts().pauses().isEmpty()) {
            tracks.add(new Track(PAUSES_HEIGHT, HeaderTracks::pauses));
        }
        if (StalledThreads.canBeSeenIn(recording.facts())) {
            tracks.add(new Track(STALLS_HEIGHT, HeaderTracks::stalls));
        }
        return tracks;
    }

    private static void cpu(Drawing drawing, TimeAxis axis, Box row, Scope scope) {
        drawing.note(CPU_LABEL, axis.gutter(row));
        Tracks.cpu(drawing, axis, row.inset(0, 2), scope.facts().cpuLoad());
    }

    private static void pauses(Drawing drawing, TimeAxis axis, Box row, Scope scope) {
        drawing.note("GC pauses and safepoints", axis.gutter(row));
        for (Pauses pauses : scope.facts().pauses().reversed()) {
            Tracks.pauses(drawing, axis, row.inset(0, 3), pauses, 1);
        }
    }

    /** The first use for a recording builds its lanes, so this is not for the FX thread. */
    private static void stalls(Drawing drawing, TimeAxis axis, Box row, Scope scope) {
        ThreadFilter threads = scope.threads();
        float[] means = StalledThreads.of(scope.recording(), threads).means(axis.view(), axis.pixels());
        long chosen = threads.chosen().count();
        long scale = threads.isAll() ? LEAST_SCALE : Math.clamp(chosen, 1, LEAST_SCALE);
        scale = Math.max(scale, (long) Math.ceil(BaselineOverlay.highest(means)));
        float[] shares = new float[means.length];
        for (int pixel = 0; pixel < means.length; pixel++) {
            shares[pixel] = means[pixel] / scale;
        }
        Box plot = axis.plot(row.inset(0, 2));
        drawing.fill(
                plot.x(), plot.bottom() - 1, plot.width(), 1, drawing.palette().grid());
        Tracks.area(drawing, plot, shares, drawing.palette().danger());
        String name = threads.isAll() ? "Stalled threads" : "Stalled of " + Units.count(chosen) + " selected";
        drawing.note(name + ", 0 to " + Units.count(scale), axis.gutter(row));
        drawing.probe(plot, (x, _) -> {
            String time = drawing.display().time(axis.nanos(x));
            return new Hit(time + "\n" + name + ": " + Units.number(means[axis.pixelAt(x)]) + " on average", null);
        });
    }
}
