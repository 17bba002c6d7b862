package contrail.app.recordings;

import contrail.views.kit.Background;
import javafx.animation.AnimationTimer;

/** Tells when the tabs that were just opened have painted their charts. */
final class FirstFrames extends AnimationTimer {
    /** Layout takes a pulse, and only then do charts ask for their frames. */
    private static final int CALM_PULSES = 2;

    private final Background background;
    private final Runnable onPainted;
    private int calmPulses;

    FirstFrames(Background background, Runnable onPainted) {
        this.background = background;
        this.onPainted = onPainted;
    }

    /** Frames are work without a label. */
    @Override
    public void handle(long now) {
        boolean isDrawing =
                background.running().stream().anyMatch(work -> work.label().isEmpty());
        calmPulses = isDrawing ? 0 : calmPulses + 1;
        if (calmPulses > CALM_PULSES) {
            stop();
            onPainted.run();
        }
    }
}
