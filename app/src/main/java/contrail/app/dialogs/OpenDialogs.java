package contrail.app.dialogs;

import contrail.app.recordings.Loader;
import contrail.app.recordings.OpenRecording;
import contrail.app.search.Choice;
import contrail.app.search.Picker;
import contrail.app.settings.Settings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** Asks which files to open. */
public record OpenDialogs(Window owner, Settings settings, Picker picker, Loader loader) {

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
        askForFile("Compare with", file -> loader.openAsBaseline(file, open, onChosen));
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

    /** Opens what was open when the window was last closed. */
    public void reopenLastFiles() {
        List<Path> files = settings.lastFiles();
        if (files.isEmpty()) {
            askForRecentFile();
        } else {
            loader.open(files);
        }
    }

    public void askForRecentFile() {
        List<Choice> choices = new ArrayList<>();
        for (Path file : settings.recentFiles()) {
            Runnable open = () -> loader.open(List.of(file));
            choices.add(new Choice(String.valueOf(file.getFileName()), String.valueOf(file.getParent()), open));
        }
        picker.show("Recent files", choices);
    }
}
