package contrail.model.export.convert;

import contrail.model.TimeRange;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * As many tracks of one name as it takes for their slices to nest. A viewer drops or shortens a slice that begins inside
 * another and outlasts it, so such a slice goes on the next track.
 */
public final class TrackGroup {
    /** @param openEnds when the slices that are still open end, with the innermost on top */
    private record Track(int id, LongArrayList openEnds) {}

    private record Busy(Track track, long untilNanos) {}

    private final TraceEvents events;
    private final String name;
    private final boolean nests;
    private final List<Track> tracks = new ArrayList<>();

    /** The tracks by when their outermost slice ends, which finds a free one without trying them all. */
    private final PriorityQueue<Busy> busy = new PriorityQueue<>(Comparator.comparingLong(Busy::untilNanos));

    private final PriorityQueue<Track> free = new PriorityQueue<>(Comparator.comparingInt(Track::id));

    private @Nullable Track last;

    /** @param nests whether a slice may lie inside another */
    public TrackGroup(TraceEvents events, String name, boolean nests) {
        this.events = events;
        this.name = name;
        this.nests = nests;
    }

    /** Writes slices that come in any order. */
    void addAllAndFinish(List<Slice> slices) throws IOException {
        for (Slice slice : slices.stream().sorted(Slice.OUTER_FIRST).toList()) {
            add(slice);
        }
        finish();
    }

    /** Slices must come in the order of {@link Slice#OUTER_FIRST}. Returns the track that this one went on. */
    public int add(Slice slice) throws IOException {
        TimeRange range = slice.range();
        Track track = trackFor(range);
        last = track;
        if (track.openEnds.isEmpty()) {
            busy.add(new Busy(track, range.endNanos()));
        }
        if (range.lengthNanos() == 0) {
            events.slice(track.id, slice);
        } else {
            events.begin(track.id, slice);
            track.openEnds.push(range.endNanos());
        }
        return track.id;
    }

    public void finish() throws IOException {
        for (Track track : tracks) {
            closeUntil(track, Long.MAX_VALUE);
        }
    }

    private Track trackFor(TimeRange range) throws IOException {
        while (!busy.isEmpty() && busy.element().untilNanos <= range.startNanos()) {
            Track done = busy.remove().track;
            closeUntil(done, range.startNanos());
            free.add(done);
        }
        if (nests && last != null) {
            closeUntil(last, range.startNanos());
            if (!last.openEnds.isEmpty() && range.endNanos() <= last.openEnds.topLong()) {
                return last;
            }
        }
        if (!free.isEmpty()) {
            return free.remove();
        }
        String number = tracks.isEmpty() ? "" : " (" + (tracks.size() + 1) + ")";
        tracks.add(new Track(events.addTrack(name + number), new LongArrayList()));
        return tracks.getLast();
    }

    private void closeUntil(Track track, long nanos) throws IOException {
        while (!track.openEnds.isEmpty() && track.openEnds.topLong() <= nanos) {
            events.end(track.id, track.openEnds.popLong());
        }
    }
}
