package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.selection.Selection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/**
 * Moves the focus from event to event, and along a chain of blocked threads. Steps are found in the background, one
 * after the other, so that no key press is lost.
 */
final class FocusNavigator {
    private final Selection selection;
    private final Background.Latest searching;
    private final Deque<Runnable> pending = new ArrayDeque<>();
    /** The waits that led to the focus, the last one first. */
    private final Deque<Focus> waiters = new ArrayDeque<>();

    FocusNavigator(Selection selection, Background.Latest searching) {
        this.selection = selection;
        this.searching = searching;
    }

    /** The thread is asked for when the step's turn comes, since the steps before may change it. */
    void along(IntSupplier thread, int direction) {
        enqueue(() -> {
            int stepping = thread.getAsInt();
            TimeRange view = selection.view().get();
            search((recording, focus) -> FocusSteps.along(recording, stepping, focus, view, direction), _ -> {});
        });
    }

    void toHolder() {
        enqueue(() -> search(FocusSteps::toHolder, waiters::push));
    }

    void toWaiter() {
        enqueue(() -> {
            if (!waiters.isEmpty()) {
                go(waiters.pop());
            }
        });
    }

    void forget() {
        pending.clear();
        waiters.clear();
    }

    private void enqueue(Runnable step) {
        pending.add(step);
        runPending();
    }

    private void runPending() {
        while (!pending.isEmpty() && !searching.isRunning()) {
            pending.remove().run();
        }
    }

    private void search(BiFunction<Recording, Focus, Optional<Focus>> step, Consumer<Focus> onLeaving) {
        Recording recording = selection.recording();
        Focus from = selection.focus().get();
        searching.start(() -> step.apply(recording, from), found -> {
            // A click that came meanwhile wins.
            if (found.isPresent() && selection.focus().get().equals(from)) {
                onLeaving.accept(from);
                go(found.get());
            }
            runPending();
        });
    }

    private void go(Focus focus) {
        selection.focus().set(focus);
        focus.time().ifPresent(selection::bringIntoView);
    }
}
