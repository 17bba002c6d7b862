package contrail.app.shell;

import contrail.app.files.AtomicFileWriter;
import contrail.app.settings.Settings;
import contrail.views.kit.Background;
import contrail.views.kit.ViewContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** Asks where a file should go, and writes it in the background. The open files are never written over. */
public record FileSaver(
        Window owner, Settings settings, Background background, Notices notices, Supplier<List<Path>> openFiles) {
    private static final String FOLDER_KEY = "exportFolder";

    /** Writes files, but none of the inputs. */
    public interface Writing {
        void write(List<Path> inputs, DoubleConsumer progress) throws IOException;
    }

    /** The system's dialog asks before overwriting. */
    public Optional<Path> askWhere(String suggestedName) {
        FileChooser chooser = new FileChooser();
        chooser.setInitialFileName(suggestedName);
        chooser.setInitialDirectory(folder().toFile());
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }

    public void askAndSave(String suggestedName, ViewContext.Content content) {
        askWhere(suggestedName).ifPresent(target -> save(target, content));
    }

    /** Where the last export went. */
    public Path folder() {
        File last = new File(settings.text(FOLDER_KEY, ""));
        return last.isAbsolute() && last.isDirectory() ? last.toPath() : Path.of(System.getProperty("user.home"));
    }

    public void save(Path target, ViewContext.Content content) {
        saveFiles(target, (inputs, _) -> AtomicFileWriter.write(target, inputs, content), List.of());
    }

    /** For a target that has other files beside it, or takes long to write. The notes are shown once it is saved. */
    public void saveFiles(Path target, Writing writing, List<String> notes) {
        List<Path> inputs = openFiles.get();
        Background.Task<Runnable> write = progress -> {
            try {
                writing.write(inputs, progress);
                return () -> notices.inform("Saved", (target + "\n" + String.join(" ", notes)).strip());
            } catch (IOException e) {
                return () -> notices.warn("Not saved", String.valueOf(e.getMessage()));
            }
        };
        background.start("Saving " + target.getFileName(), write, tellOutcome -> {
            settings.set(FOLDER_KEY, String.valueOf(target.toAbsolutePath().getParent()));
            tellOutcome.run();
        });
    }
}
