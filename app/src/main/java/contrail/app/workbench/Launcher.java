package contrail.app.workbench;

import static java.util.Objects.requireNonNullElse;

import contrail.app.recordings.Loading;
import contrail.app.settings.Settings;
import contrail.app.shell.OperatingSystem;
import contrail.views.draw.Typeface;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts the toolkit and the workbench. */
public final class Launcher {
    private Launcher() {}

    /** Returns when the window is closed, or at once with false if there is no display. */
    public static boolean launch(List<Path> files, boolean withSample) {
        if (System.getProperty("os.name").equals("Linux")
                && requireNonNullElse(System.getenv("DISPLAY"), "").isEmpty()) {
            return false;
        }
        FutureTask<Void> closed = new FutureTask<>(() -> {}, null);
        try {
            start(files, withSample, closed);
            closed.get();
        } catch (UnsupportedOperationException e) {
            return false;
        } catch (InterruptedException | ExecutionException e) {
            Thread.currentThread().interrupt();
        }
        return true;
    }

    /** Apart from the wait for the window, whose stack would hold the recordings after they are closed. */
    private static void start(List<Path> files, boolean withSample, Runnable onClosed) {
        // The files are read while the toolkit starts.
        Loading loading = new Loading(files, withSample);
        // So is the font that charts measure their text with, except on macOS, where AWT must not start before JavaFX.
        if (!OperatingSystem.isMac()) {
            Thread.ofPlatform().name("contrail-font").daemon().start(() -> Typeface.width("0", 1, false));
        }
        // ControlsFX's NotificationPane draws random ids as its class loads, and their generator is slow to start.
        Thread.ofPlatform().name("contrail-random").daemon().start(UUID::randomUUID);
        Settings settings = new Settings(Settings.usualFolder());
        Platform.startup(() -> {
            Stage stage = new Stage();
            Workbench workbench = new Workbench(stage, settings);
            stage.setOnHidden(_ -> onClosed.run());
            workbench.loader().adopt(loading);
            stage.show();
            if (OperatingSystem.isMac()) {
                FinderFiles.accept(files, workbench.loader()::open);
            }
        });
    }
}
