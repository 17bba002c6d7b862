package contrail.app.shell;

import contrail.app.files.AtomicFileWriter;
import contrail.app.settings.Settings;
import contrail.views.kit.Background;
import contrail.views.kit.ViewContext;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** Asks where a file should go, and writes it in the background. */
public final class FileSaver {
    private static final String FOLDER_KEY = "exportFolder";

    /** Content that says how much of it is written, from 0 to 1. */
    public interface LongContent {
        void writeTo(OutputStream out, DoubleConsumer progress) throws IOException;
    }

    /** Writes files, but none of the inputs. */
    public interface Writing {
        void write(List<Path> inputs, DoubleConsumer progress) throws IOException;
    }

    private final Window owner;
    private final Settings settings;
    private final Background background;
    private final Notices notices;
    private final Supplier<List<Path>> openFiles;

    /** The open files are never written over. */
    public FileSaver(
            Window owner, Settings settings, Background background, Notices notices, Supplier<List<Path>> openFiles) {
        this.owner = owner;
        this.settings = settings;
        this.background = background;
        this.notices = notices;
        this.openFiles = openFiles;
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
        save(target, (out, _) -> content.writeTo(out), List.of());
    }

    /** The notes are shown once the file is saved. */
    public void save(Path target, LongContent content, List<String> notes) {
        saveFiles(
                target,
                (inputs, progress) -> AtomicFileWriter.write(target, inputs, out -> content.writeTo(out, progress)),
                notes);
    }

    /** For a target that has other files beside it. */
    public void saveFiles(Path target, Writing writing, List<String> notes) {
        List<Path> inputs = openFiles.get();
        background.start("Saving " + target.getFileName(), progress -> write(writing, inputs, progress), failure -> {
            settings.set(FOLDER_KEY, String.valueOf(target.toAbsolutePath().getParent()));
            failure.ifPresentOrElse(
                    reason -> notices.warn("Not saved", reason),
                    () -> notices.inform("Saved", (target + "\n" + String.join(" ", notes)).strip()));
        });
    }

    /** Returns why it failed, if it did. */
    private static Optional<String> write(Writing writing, List<Path> inputs, DoubleConsumer progress) {
        try {
            writing.write(inputs, progress);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
