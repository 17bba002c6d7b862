package contrail.app.dialogs;

import contrail.app.recordings.Loader;
import contrail.app.search.Picker;
import contrail.app.search.Pickers;
import contrail.app.settings.Settings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    public void askForFiles() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Open Recordings");
        settings.recentFiles().stream()
                .findFirst()
                .map(Path::getParent)
                .filter(Files::isDirectory)
                .ifPresent(folder -> chooser.setInitialDirectory(folder.toFile()));
        List<File> files = chooser.showOpenMultipleDialog(owner);
        if (files != null) {
            loader.open(files.stream().map(File::toPath).toList());
        }
    }

    public void askForFolder() {
        File folder = new DirectoryChooser().showDialog(owner);
        if (folder != null) {
            loader.open(List.of(folder.toPath()));
        }
    }

    public void askForRecentFile() {
        Pickers.file(picker, settings.recentFiles(), file -> loader.open(List.of(file)));
    }
}
