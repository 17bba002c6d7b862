package contrail.app.dialogs;

import contrail.app.recordings.Loader;
import contrail.app.recordings.OpenRecording;
import contrail.app.search.Picker;
import contrail.app.search.Pickers;
import contrail.app.settings.Settings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** Asks which files to open. */
public final class OpenDialogs {
    private final Window owner;
    private final Settings settings;
    private final Picker picker;
    private final Loader loader;

    public OpenDialogs(Window owner, Settings settings, Picker picker, Loader loader) {
        this.owner = owner;
        this.settings = settings;
        this.picker = picker;
        this.loader = loader;
    }

    private FileChooser chooser(String title) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        settings.recentFiles().stream()
                .findFirst()
                .map(Path::getParent)
                .filter(Files::isDirectory)
                .ifPresent(folder -> chooser.setInitialDirectory(folder.toFile()));
        return chooser;
    }

    public void askForBaseline(OpenRecording open, Runnable onChosen) {
        File file = chooser("Compare with").showOpenDialog(owner);
        if (file != null) {
            loader.openAsBaseline(file.toPath(), open, onChosen);
        }
    }

    public void askForFiles() {
        List<File> files = chooser("Open Recordings").showOpenMultipleDialog(owner);
        if (files != null) {
            loader.open(files.stream().map(File::toPath).toList());
        }
    }

    public void askForFile(String title, Consumer<Path> action) {
        File file = chooser(title).showOpenDialog(owner);
        if (file != null) {
            action.accept(file.toPath());
        }
    }

    public void askForFolder() {
        askForFolder(folder -> loader.open(List.of(folder)));
    }

    public void askForFolder(Consumer<Path> action) {
        File folder = new DirectoryChooser().showDialog(owner);
        if (folder != null) {
            action.accept(folder.toPath());
        }
    }

    public void askForRecentFile() {
        Pickers.file(picker, settings.recentFiles(), file -> loader.open(List.of(file)));
    }
}
