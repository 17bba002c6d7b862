package contrail.app.workbench;

import contrail.app.handover.Receiver;
import contrail.app.recordings.Loader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Opens the files of a later start, and brings the window to the front. */
record HandedFiles(Stage stage, Loader loader) implements Receiver.Opener {
    @Override
    public boolean isAlive() throws InterruptedException, ExecutionException {
        FutureTask<Boolean> showing = new FutureTask<>(stage::isShowing);
        Platform.runLater(showing);
        return showing.get();
    }

    @Override
    public void open(List<Path> files) {
        Platform.runLater(() -> {
            stage.setIconified(false);
            stage.toFront();
            stage.requestFocus();
            loader.open(files);
        });
    }
}
