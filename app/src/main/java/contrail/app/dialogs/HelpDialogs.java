package contrail.app.dialogs;

import static java.util.Objects.requireNonNullElse;

import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.app.shell.Notices;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Application;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.stage.Stage;

/** The manual, the list of keys, and the about box. */
public record HelpDialogs(Forms forms, Path logFile, Path manualFolder, Background background, Notices notices) {
    /** A line in the list of keys. */
    public record Shortcut(String keys, String effect) {}

    private static final List<Shortcut> IN_A_CHART = List.of(
            new Shortcut("W / S, + / -, Ctrl+wheel, pinch", "Zoom at the pointer"),
            new Shortcut("A / D, Left / Right", "Pan"),
            new Shortcut("Shift+drag, middle drag", "Pan"),
            new Shortcut("Drag", "Select time, and the lanes crossed"),
            new Shortcut("F, double click", "Fit the selection"),
            new Shortcut("Home", "Show all"),
            new Shortcut("Esc", "Clear the selection"),
            new Shortcut("Up / Down, Page Up / Down", "Scroll"),
            new Shortcut("Shift+Up / Down", "Previous or next thread"),
            new Shortcut(", and .", "Previous or next event"),
            new Shortcut("] and [", "To the holder, and back"),
            new Shortcut("M", "Bookmark"),
            new Shortcut("N", "Bookmark with a note"),
            new Shortcut("P, H, Enter", "Pin, hide or open the thread"),
            new Shortcut("1 to 7", "Mute a thread state"),
            new Shortcut("Enter, Backspace, Left / Right", "Through the flame graph"),
            new Shortcut("Ctrl+Enter, Esc", "In Query: run, cancel"),
            new Shortcut("Shift twice", "Search everywhere"),
            new Shortcut("?", "This list"));

    public void shortcuts(List<Shortcut> anywhere) {
        Form form = forms.create("Keyboard Shortcuts", "");
        ScrollPane scroll =
                Controls.scrolling(new HBox(32, table("In a chart", IN_A_CHART), table("Anywhere", anywhere)));
        scroll.setPrefViewportHeight(500);
        scroll.setPrefViewportWidth(840 * forms.display().scale());
        form.add(scroll);
        form.show();
    }

    /** The notice names the file, for a desktop that has no browser. */
    public void manual() {
        background.start("Opening the manual", _ -> Manual.writeTo(manualFolder), first -> {
            new Browser().getHostServices().showDocument(first.toUri().toString());
            notices.inform("Manual", "It opens in your browser: " + first);
        });
    }

    /** The toolkit opens a browser only for an application. */
    private static final class Browser extends Application {
        @Override
        public void start(Stage stage) {}
    }

    public void about() {
        Form form = forms.create(
                "About Contrail",
                "Contrail shows JFR recordings and OpenJ9 trace logs. It makes no network connection.");
        String version = HelpDialogs.class.getPackage().getImplementationVersion();
        form.row("Version", Controls.label(requireNonNullElse(version, "development build")));
        form.row("Java", Controls.label(Runtime.version().toString()));
        form.row("Error log", Controls.label(logFile.toString()));
        form.show();
    }

    private static Node table(String title, List<Shortcut> shortcuts) {
        GridPane grid = Controls.styled(new GridPane(), "facts");
        grid.add(Controls.label(title, "section"), 0, 0, 2, 1);
        for (Shortcut shortcut : shortcuts) {
            grid.addRow(
                    grid.getRowCount(), Controls.label(shortcut.keys()), Controls.label(shortcut.effect(), "muted"));
        }
        return grid;
    }
}
