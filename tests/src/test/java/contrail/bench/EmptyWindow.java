package contrail.bench;

import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.paint.Color;
import javafx.stage.Stage;

/** The peer for launch time: a JavaFX window with nothing in it. Argument: its colour. */
final class EmptyWindow {
    private EmptyWindow() {}

    public static void main(String[] arguments) {
        Platform.startup(() -> {
            Stage stage = new Stage();
            stage.setScene(new Scene(new Group(), 1400, 850, Color.web(arguments[0])));
            stage.setTitle("Empty window");
            stage.show();
        });
    }
}
