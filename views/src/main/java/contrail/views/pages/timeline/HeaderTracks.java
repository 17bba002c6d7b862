package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.Pauses;
import contrail.model.threads.spans.StalledThreads;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import contrail.views.time.StallTrack;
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

    private interface Painter {
        /** Draws the track with its label. */
        void paint(Drawing drawing, TimeAxis axis, Box row, Scope scope);
    }

    private record Track(int height, Painter painter) {}

    private HeaderTracks() {}

    /** The width of a gutter that holds the longest of the labels. */
    static double labelWidth() {
        return Typeface.width(CPU_LABEL, TextStyle.SMALL_SIZE, false) + 20;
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
            tracks.add(new Track(StallTrack.HEIGHT, HeaderTracks::stalls));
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

    private static void stalls(Drawing drawing, TimeAxis axis, Box row, Scope scope) {
        StallTrack.draw(drawing, axis, row, scope.recording(), scope.threads());
    }
}
