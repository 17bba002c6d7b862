package contrail.app.workbench;

import com.sun.glass.ui.Application;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Receives the files that macOS asks Contrail to open. JavaFX has no public way to do so, and the system tells only
 * Glass, its window layer. The launchers export Glass's package for this class.
 */
final class FinderFiles extends Application.EventHandler {
    private final Application.EventHandler toolkit;
    private final Consumer<List<Path>> open;
    private final Set<Path> alreadyOpening = new HashSet<>();

    private FinderFiles(Application.EventHandler toolkit, Consumer<List<Path>> open) {
        this.toolkit = toolkit;
        this.open = open;
    }

    /**
     * Runs on the FX thread. Glass at once repeats the request that the program was started with, which may name the
     * files of the command line again.
     */
    static void accept(List<Path> commandLineFiles, Consumer<List<Path>> open) {
        Application glass = Application.GetApplication();
        FinderFiles handler = new FinderFiles(glass.getEventHandler(), open);
        commandLineFiles.forEach(file -> handler.alreadyOpening.add(absolute(file)));
        glass.setEventHandler(handler);
        handler.alreadyOpening.clear();
    }

    /** Words of the command line that are no files, such as the main class, can be among the names. */
    @Override
    public void handleOpenFilesAction(Application glass, long time, String[] names) {
        List<Path> files = Arrays.stream(names)
                .map(name -> absolute(Path.of(name)))
                .filter(file -> !alreadyOpening.contains(file) && Files.exists(file))
                .toList();
        if (!files.isEmpty()) {
            open.accept(files);
        }
    }

    // Glass has one handler, so the two events that the toolkit's own one acts on are passed to it.

    @Override
    public void handleQuitAction(Application glass, long time) {
        toolkit.handleQuitAction(glass, time);
    }

    @Override
    public void handlePreferencesChanged(Map<String, Object> preferences) {
        toolkit.handlePreferencesChanged(preferences);
    }

    private static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
    }
}
