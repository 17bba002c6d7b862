package contrail.app.workbench;

import static java.util.Objects.requireNonNullElse;

import contrail.app.handover.Address;
import contrail.app.handover.Receiver;
import contrail.app.handover.Sender;
import contrail.app.recordings.Loader;
import contrail.app.recordings.Loading;
import contrail.app.settings.Settings;
import contrail.app.shell.OperatingSystem;
import contrail.views.draw.Typeface;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts the toolkit and the workbench. */
public final class Launcher {
    private Launcher() {}

    /**
     * Returns when the window is closed, or at once with false if there is no display. Unless a new window is asked for,
     * files go to the one that is running, and then it returns as soon as they are taken.
     */
    public static boolean launch(List<Path> files, boolean withSample, boolean newWindow) {
        if (System.getProperty("os.name").equals("Linux")
                && requireNonNullElse(System.getenv("DISPLAY"), "").isEmpty()) {
            return false;
        }
        Optional<Address> address = Address.usual(Settings.usualFolder());
        if (address.isEmpty()) {
            return show(files, withSample, _ -> {});
        }
        boolean mayHandOver = !newWindow && !withSample && Sender.canSend(files);
        try (Receiver receiver = new Receiver(address.get())) {
            if (mayHandOver && !receiver.claim() && Sender.send(address.get(), files)) {
                return true;
            }
            receiver.listen();
            return show(files, withSample, receiver::deliverTo);
        } catch (IOException e) {
            // The lock cannot be had, as on a full disk, so this window stands alone.
            return show(files, withSample, _ -> {});
        }
    }

    private static boolean show(List<Path> files, boolean withSample, Consumer<Receiver.Opener> onShown) {
        FutureTask<Void> closed = new FutureTask<>(() -> {}, null);
        try {
            start(files, withSample, onShown, closed);
            closed.get();
        } catch (UnsupportedOperationException e) {
            return false;
        } catch (InterruptedException | ExecutionException e) {
            Thread.currentThread().interrupt();
        }
        return true;
    }

    /** Apart from the wait for the window, whose stack would hold the recordings after they are closed. */
    private static void start(
            List<Path> files, boolean withSample, Consumer<Receiver.Opener> onShown, Runnable onClosed) {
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
            onShown.accept(new HandedFiles(stage, workbench.loader()));
            if (OperatingSystem.isMac()) {
                FinderFiles.accept(files, workbench.loader()::open);
            }
        });
    }

    /** Opens the files of a later start, and brings the window to the front. */
    private record HandedFiles(Stage stage, Loader loader) implements Receiver.Opener {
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
}
