package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.blocking.Ownership;
import contrail.model.table.EventRef;
import contrail.model.threads.Lanes;
import contrail.model.threads.NestedBars;
import contrail.model.threads.Spans;
import contrail.views.focus.Focus;
import contrail.views.selection.Selection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Moves the focus from event to event, and along a chain of blocked threads. */
final class FocusNavigator {
    private final Selection selection;
    private final Deque<Focus> chain = new ArrayDeque<>();

    FocusNavigator(Selection selection) {
        this.selection = selection;
    }

    /** Within the focused level of bars if there is one, else along the thread's states, else its trace lines. */
    void along(int thread, int direction) {
        Recording recording = selection.recording();
        Focus focus = selection.focus().get();
        NestedBars nesting = NestedBars.of(recording);
        long now = focus.time()
                .map(TimeRange::startNanos)
                .orElse(
                        direction > 0
                                ? selection.view().get().startNanos()
                                : selection.view().get().endNanos());
        Spans states = Lanes.of(recording).lane(thread).spans();
        List<Spans> tracks = Stream.of(List.of(states), nesting.levels(thread), List.of(nesting.marks(thread)))
                .flatMap(List::stream)
                .filter(spans -> spans.size() > 0)
                .toList();
        BiFunction<Spans, Integer, Focus> at = (spans, i) -> spans.equals(states)
                ? Focus.ofSpan(recording, thread, i)
                : new Focus.Event(new EventRef(nesting.source(spans, i).table(), spans.row(i)));
        for (Spans spans : tracks) {
            for (int i = spans.firstEndingAfter(now - 1);
                    i < spans.size()
                            && spans.start(i) <= Math.max(now, recording.span().startNanos());
                    i++) {
                if (at.apply(spans, i).equals(focus)) {
                    go(at.apply(spans, Math.clamp(i + direction, 0, spans.size() - 1)));
                    return;
                }
            }
        }
        tracks.stream()
                .findFirst()
                .ifPresent(spans -> go(at.apply(spans, Math.min(spans.size() - 1, spans.firstEndingAfter(now - 1)))));
    }

    /** To what the holder did in the middle of its turn. */
    void toHolder() {
        Recording recording = selection.recording();
        Ownership ownership = Ownership.of(recording);
        if (selection.focus().get() instanceof Focus.Event waiting
                && waiting.event().table().equals(ownership.table())) {
            ownership.mainTurn(waiting.event().row()).ifPresent(turn -> {
                long half = turn.range().lengthNanos() / 2;
                int span = Lanes.of(recording)
                        .lane(turn.thread())
                        .spans()
                        .near(turn.range().startNanos() + half, half);
                chain.push(waiting);
                go(span < 0 ? new Focus.OneThread(turn.thread()) : Focus.ofSpan(recording, turn.thread(), span));
            });
        }
    }

    void forget() {
        chain.clear();
    }

    void toWaiter() {
        if (!chain.isEmpty()) {
            go(chain.pop());
        }
    }

    private void go(Focus focus) {
        selection.focus().set(focus);
        focus.time().ifPresent(selection::bringIntoView);
    }
}
