package contrail.app.commands;

import javafx.event.EventTarget;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Watches a scene for two quick presses of Shift with nothing between them, outside an editor. */
final class DoubleShift {
    private static final long LONGEST_PAUSE_NANOS = 400_000_000;

    private final Runnable action;
    private boolean awaitingSecond;
    private long firstPressNanos;
    private boolean shiftIsDown;

    private DoubleShift(Runnable action) {
        this.action = action;
    }

    static void install(Scene scene, Runnable action) {
        DoubleShift watcher = new DoubleShift(action);
        scene.addEventFilter(KeyEvent.KEY_PRESSED, watcher::onKeyPressed);
        scene.addEventFilter(KeyEvent.KEY_RELEASED, _ -> watcher.shiftIsDown = false);
        scene.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> watcher.awaitingSecond = false);
    }

    private void onKeyPressed(KeyEvent event) {
        boolean isInEditor = isEditor(event.getTarget());
        boolean shift =
                event.getCode() == KeyCode.SHIFT && !event.isShortcutDown() && !event.isAltDown() && !isInEditor;
        if (shift && shiftIsDown) {
            // A key that is held repeats.
            return;
        }
        shiftIsDown = shift;
        long now = System.nanoTime();
        boolean twice = shift && awaitingSecond && now - firstPressNanos < LONGEST_PAUSE_NANOS;
        awaitingSecond = shift && !twice;
        firstPressNanos = now;
        if (twice) {
            action.run();
        }
    }

    /** Whether it takes lines of text, in which Shift is pressed all the time. */
    static boolean isEditor(EventTarget target) {
        return target instanceof Node node && node.getAccessibleRole() == AccessibleRole.TEXT_AREA;
    }
}
