package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.facts.Pauses;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.time.TimeAxis;
import contrail.views.time.Tracks;
import java.util.ArrayList;
import java.util.List;

/** The tracks between the ruler and the lanes, which are about the whole VM. A new one is an entry in {@link #of}. */
final class HeaderTracks {
    private static final int CPU_HEIGHT = 34;
    private static final int PAUSES_HEIGHT = 16;
    /** Room for the line under the last track. */
    private static final int GAP = 3;

    private interface Painter {
        void paint(Drawing drawing, TimeAxis axis, Box row, Recording recording);
    }

    private record Track(String label, int height, Painter painter) {}

    private HeaderTracks() {}

    static double height(Recording recording) {
        return of(recording).stream().mapToInt(Track::height).sum() + GAP;
    }

    static void draw(Drawing drawing, TimeAxis axis, Box box, Recording recording) {
        Box rest = box;
        for (Track track : of(recording)) {
            Box row = rest.top(track.height);
            drawing.note(track.label, axis.gutter(row));
            track.painter.paint(drawing, axis, row, recording);
            rest = rest.below(track.height);
        }
        drawing.fill(rest.top(1), drawing.palette().grid());
    }

    /** The tracks that the recording has data for. The FX thread asks for their height, so this must be quick. */
    private static List<Track> of(Recording recording) {
        List<Track> tracks = new ArrayList<>();
        if (recording.facts().cpuLoad().size() > 0) {
            tracks.add(new Track("CPU, 0 to 100% of the machine", CPU_HEIGHT, HeaderTracks::cpu));
        }
        if (!recording.facts().pauses().isEmpty()) {
            tracks.add(new Track("GC pauses and safepoints", PAUSES_HEIGHT, HeaderTracks::pauses));
        }
        return tracks;
    }

    private static void cpu(Drawing drawing, TimeAxis axis, Box row, Recording recording) {
        Tracks.cpu(drawing, axis, row.inset(0, 2), recording.facts().cpuLoad());
    }

    private static void pauses(Drawing drawing, TimeAxis axis, Box row, Recording recording) {
        for (Pauses pauses : recording.facts().pauses().reversed()) {
            Tracks.pauses(drawing, axis, row.inset(0, 3), pauses, 1);
        }
    }
}
