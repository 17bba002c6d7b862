package contrail.bench;

import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;

/** The peer for launch time: a JavaFX window with a title and nothing in it. */
final class EmptyWindow {
    private EmptyWindow() {}

    public static void main(String[] arguments) {
        Platform.startup(() -> {
            Stage stage = new Stage();
            stage.setScene(new Scene(new Pane(), 1400, 850));
            stage.setTitle("Empty window");
            stage.show();
        });
    }
}
