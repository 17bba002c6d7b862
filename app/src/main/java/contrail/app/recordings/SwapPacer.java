package contrail.app.recordings;

import contrail.views.kit.Background;
import javafx.animation.PauseTransition;
import javafx.scene.Scene;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.stage.PopupWindow;
import javafx.stage.Window;
import javafx.util.Duration;

/** Finds a good moment for a snapshot that the user did not ask for: the views have caught up, and the user is not in the middle of something. */
public final class SwapPacer {
    private static final Duration RETRY = Duration.millis(50);

    private final Background background;
    private boolean buttonDown;

    SwapPacer(Background background) {
        this.background = background;
    }

    /** Swaps wait while a mouse button is held down in this scene. */
    public void watch(Scene scene) {
        scene.addEventFilter(
                MouseEvent.ANY, event -> buttonDown = event.isPrimaryButtonDown() || event.isMiddleButtonDown());
    }

    /** Runs the action on the FX thread, at the next good moment. */
    public void whenQuiet(Runnable action) {
        background.whenCalm(() -> {
            if (buttonDown || isMenuOpen()) {
                PauseTransition wait = new PauseTransition(RETRY);
                wait.setOnFinished(_ -> whenQuiet(action));
                wait.play();
            } else {
                action.run();
            }
        });
    }

    /** The items of a menu or a pop-over are about the snapshot that it was opened on. */
    private static boolean isMenuOpen() {
        return Window.getWindows().stream()
                .anyMatch(window -> window instanceof PopupWindow && !(window instanceof Tooltip));
    }
}
