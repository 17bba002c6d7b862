package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.NestedBars;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.stalls.WaitsFor;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Finds where a step from the focus leads. It may lay out a thread's calls, so it is not for the FX thread. */
public final class FocusSteps {
    /** A row of spans to step along, and the focus that each of them stands for. */
    private record Track(Spans spans, IntFunction<Focus> focusAt) {}

    private FocusSteps() {}

    /**
     * The previous (-1) or next (1) span in the focus's own track. If the focus is in none of the thread's tracks, the
     * step leads to the span at its time, or else at the edge of the view.
     */
    static Optional<Focus> along(Recording recording, int thread, Focus focus, TimeRange view, int direction) {
        long edge = direction > 0 ? view.startNanos() : view.endNanos();
        long now = focus.time().map(TimeRange::startNanos).orElse(edge);
        List<Track> tracks = tracks(recording, thread);
        for (Track track : tracks) {
            int index = indexOf(focus, track, now, recording.span());
            if (index >= 0) {
                return Optional.of(clamped(track, index + direction));
            }
        }
        return tracks.stream().findFirst().map(track -> clamped(track, track.spans.firstEndingAfter(now - 1)));
    }

    /** From a wait to what its holder did in the middle of its turn. */
    public static Optional<Focus> toHolder(Recording recording, Focus focus) {
        return focus instanceof Focus.Event(EventRef wait)
                ? WaitsFor.main(recording, wait).map(turn -> middleOf(recording, turn))
                : Optional.empty();
    }

    private static Focus middleOf(Recording recording, WaitsFor turn) {
        long half = turn.range().lengthNanos() / 2;
        int span = Lanes.of(recording)
                .lane(turn.holder())
                .spans()
                .near(turn.range().startNanos() + half, half);
        return span < 0 ? new Focus.OneThread(turn.holder()) : Focus.ofSpan(recording, turn.holder(), span);
    }

    /** The thread's states, its levels of bars and its marks, as far as it has any. */
    private static List<Track> tracks(Recording recording, int thread) {
        NestedBars bars = NestedBars.of(recording);
        List<Track> tracks = new ArrayList<>();
        tracks.add(
                new Track(Lanes.of(recording).lane(thread).spans(), index -> Focus.ofSpan(recording, thread, index)));
        bars.levels(thread).forEach(level -> tracks.add(events(bars, level)));
        tracks.add(events(bars, bars.marks(thread)));
        tracks.removeIf(track -> track.spans.size() == 0);
        return tracks;
    }

    private static Track events(NestedBars bars, Spans spans) {
        return new Track(spans, index -> new Focus.Event(bars.event(spans, index)));
    }

    /** -1 if the focus is not in the track. */
    private static int indexOf(Focus focus, Track track, long startNanos, TimeRange recorded) {
        // The span of a wait that began before the recording starts with the recording.
        long latestStart = Math.max(startNanos, recorded.startNanos());
        Spans spans = track.spans;
        for (int i = spans.firstEndingAfter(startNanos - 1); i < spans.size() && spans.start(i) <= latestStart; i++) {
            if (track.focusAt.apply(i).equals(focus)) {
                return i;
            }
        }
        return -1;
    }

    private static Focus clamped(Track track, int index) {
        return track.focusAt.apply(Math.clamp(index, 0, track.spans.size() - 1));
    }
}
