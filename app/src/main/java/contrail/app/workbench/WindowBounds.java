package contrail.app.workbench;

import contrail.app.settings.Settings;
import java.util.Map;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Remembers where the window was, and puts it back if that is still on a screen. */
final class WindowBounds {
    private WindowBounds() {}

    static void restoreAndTrack(Stage stage, Settings settings) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        stage.setMinWidth(Math.min(860, screen.getWidth()));
        stage.setMinHeight(Math.min(520, screen.getHeight()));
        stage.setWidth(
                settings.number("window.width", Math.min(1500, screen.getWidth() - 8), 400, screen.getWidth() * 3));
        stage.setHeight(
                settings.number("window.height", Math.min(920, screen.getHeight() - 40), 300, screen.getHeight() * 3));
        double x = settings.number("window.x", Double.NaN, -1e5, 1e5);
        double y = settings.number("window.y", Double.NaN, -1e5, 1e5);
        if (!Double.isNaN(x + y)
                && !Screen.getScreensForRectangle(x + 50, y, 200, 50).isEmpty()) {
            stage.setX(x);
            stage.setY(y);
        }
        stage.setMaximized(settings.text("window.maximised", "").equals("true"));
        stage.addEventFilter(WindowEvent.WINDOW_HIDING, _ -> {
            settings.set("window.maximised", stage.isMaximized());
            if (!stage.isMaximized()) {
                Map.of("x", stage.getX(), "y", stage.getY(), "width", stage.getWidth(), "height", stage.getHeight())
                        .forEach((name, value) -> settings.set("window." + name, Math.round(value)));
            }
        });
    }
}
