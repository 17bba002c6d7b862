package contrail.views.pages.overview;

import contrail.model.Recording;
import contrail.model.data.facts.Coverage;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The one line that stands for the tracks without data. Its tooltip says how to record them. */
final class MissingTracks {
    private final List<String> unrecorded = new ArrayList<>();
    private final List<String> empty = new ArrayList<>();
    private final Set<String> advice = new LinkedHashSet<>();
    private final boolean isPartial;

    MissingTracks(Recording recording, List<Track> shown) {
        isPartial = recording.isPartial();
        for (Track track : Track.values()) {
            boolean isInDumps = track == Track.STALLS && Track.restsOnDumps(recording);
            if (!shown.contains(track) && !isInDumps) {
                track.topic().ifPresent(topic -> add(track, recording.facts().coverage(topic)));
            }
        }
    }

    boolean isEmpty() {
        return unrecorded.isEmpty() && empty.isEmpty();
    }

    void draw(Drawing drawing, Box line) {
        StringJoiner text = new StringJoiner(" · ");
        if (!empty.isEmpty()) {
            text.add((isPartial ? "Nothing to draw so far: " : "Nothing to draw: ") + String.join(", ", empty));
        }
        if (!unrecorded.isEmpty()) {
            text.add("Not recorded: " + String.join(", ", unrecorded));
        }
        drawing.note(text.toString(), line);
        drawing.probe(line, (_, _) -> new Hit(String.join("\n", advice), null));
    }

    private void add(Track track, Coverage coverage) {
        if (coverage.recorded()) {
            empty.add(track.title());
        } else {
            unrecorded.add(track.title());
            advice.add(coverage.advice());
        }
    }
}
