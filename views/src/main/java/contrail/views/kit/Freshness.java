package contrail.views.kit;

import java.util.ArrayList;
import java.util.List;

/**
 * Tells whether a part of a view shows the current snapshot. After a swap the old content stays on the screen until the
 * new is ready, so that nothing flickers. Its ids mean nothing in the new snapshot, so what the user does to it waits.
 */
public final class Freshness {
    private final Runnable clear;
    private final List<Runnable> waiting = new ArrayList<>();
    private boolean outdated;

    Freshness(Runnable clear) {
        this.clear = clear;
    }

    public boolean isOutdated() {
        return outdated;
    }

    /** Runs the action now, or else when the new content is shown. It must look up what it acts on when it runs. */
    public void whenCurrent(Runnable action) {
        if (outdated) {
            waiting.add(action);
        } else {
            action.run();
        }
    }

    /** To be called when content of the current snapshot has been put on the screen. */
    public void renew() {
        outdated = false;
        List<Runnable> actions = List.copyOf(waiting);
        waiting.clear();
        actions.forEach(Runnable::run);
    }

    void outdate() {
        outdated = true;
    }

    /** Takes the content off the screen. */
    void drop() {
        outdated = false;
        waiting.clear();
        clear.run();
    }
}
