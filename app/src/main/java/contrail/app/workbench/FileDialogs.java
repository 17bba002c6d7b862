package contrail.app.workbench;

import contrail.app.files.AtomicFileWriter;
import contrail.icons.Icon;
import contrail.views.kit.ViewContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;

/** Asks for files, and writes them in the background. */
public final class FileDialogs {
    private final Workbench workbench;

    FileDialogs(Workbench workbench) {
        this.workbench = workbench;
    }

    public void askAndOpen() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Open Recordings");
        workbench.settings().recentFiles().stream()
                .limit(1)
                .map(Path::getParent)
                .filter(folder -> folder != null && Files.isDirectory(folder))
                .forEach(folder -> chooser.setInitialDirectory(folder.toFile()));
        Optional.ofNullable(chooser.showOpenMultipleDialog(workbench.stage()))
                .ifPresent(files -> workbench
                        .recordings()
                        .open(files.stream().map(File::toPath).toList()));
    }

    public void askAndOpenFolder() {
        Optional.ofNullable(new DirectoryChooser().showDialog(workbench.stage()))
                .ifPresent(folder -> workbench.recordings().open(List.of(folder.toPath())));
    }

    /** The system's dialog asks before overwriting. */
    public Optional<Path> askWhere(String suggestedName) {
        FileChooser chooser = new FileChooser();
        chooser.setInitialFileName(suggestedName);
        chooser.setInitialDirectory(folder().toFile());
        return Optional.ofNullable(chooser.showSaveDialog(workbench.stage())).map(File::toPath);
    }

    public void askAndSave(String suggestedName, ViewContext.Content content) {
        askWhere(suggestedName).ifPresent(target -> save(target, content));
    }

    /** Where the last export went. */
    public Path folder() {
        File last = new File(workbench.settings().text("exportFolder", ""));
        return last.isAbsolute() && last.isDirectory() ? last.toPath() : Path.of(System.getProperty("user.home"));
    }

    public void save(Path target, ViewContext.Content content) {
        List<Path> inputs = workbench.recordings().all().stream()
                .flatMap(open -> open.recording().origin().files().stream())
                .toList();
        workbench
                .background()
                .start(
                        "Saving " + target.getFileName(),
                        _ -> {
                            try {
                                AtomicFileWriter.write(target, inputs, content);
                                return "";
                            } catch (IOException e) {
                                return String.valueOf(e.getMessage());
                            }
                        },
                        failure -> {
                            workbench
                                    .settings()
                                    .set(
                                            "exportFolder",
                                            String.valueOf(
                                                    target.toAbsolutePath().getParent()));
                            workbench
                                    .notices()
                                    .show(
                                            failure.isEmpty() ? Icon.INFO : Icon.WARNING,
                                            failure.isEmpty() ? "Saved" : "Not saved",
                                            failure.isEmpty() ? target.toString() : failure);
                        });
    }
}
