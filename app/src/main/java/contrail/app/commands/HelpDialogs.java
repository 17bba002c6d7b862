package contrail.app.commands;

import static java.util.Objects.requireNonNullElse;

import contrail.app.workbench.Form;
import contrail.app.workbench.Workbench;
import contrail.views.kit.Controls;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;

/** The list of keys, and the about box. */
final class HelpDialogs {
    private static final String CHART_KEYS = """
            W / S, + / -, Ctrl+wheel, pinch|Zoom at the pointer
            A / D, Left / Right|Pan
            Shift+drag, middle drag|Pan
            Drag|Select time, and the lanes crossed
            F, double click|Fit the selection
            Home|Show all
            Esc|Clear the selection
            Up / Down, Page Up / Down|Scroll
            Shift+Up / Down|Previous or next thread
            , and .|Previous or next event
            ] and [|To the holder, and back
            M|Bookmark
            P, H, Enter|Pin, hide or open the thread
            1 to 7|Mute a thread state
            Enter, Backspace, Left / Right|Through the flame graph
            Shift twice|Search everywhere
            ?|This list""";

    private HelpDialogs() {}

    static void shortcuts(Workbench workbench, List<Command> commands) {
        Form form = new Form(workbench, "Keyboard Shortcuts", "");
        ScrollPane scroll = Controls.scrolling(new HBox(
                32,
                keys("In a chart", CHART_KEYS.lines()),
                keys(
                        "Anywhere",
                        commands.stream()
                                .filter(command -> !command.keys().isEmpty())
                                .map(command -> command.shortcut() + "|" + command.name()))));
        scroll.setPrefViewportHeight(500);
        scroll.setPrefViewportWidth(840 * workbench.appearance().display().get().scale());
        form.add(scroll);
        form.show();
    }

    static void about(Workbench workbench) {
        Form form = new Form(
                workbench,
                "About Contrail",
                "Contrail shows JFR recordings and OpenJ9 trace logs. It makes no network connection.");
        form.row(
                "Version",
                Controls.label(requireNonNullElse(
                        HelpDialogs.class.getPackage().getImplementationVersion(), "development build")));
        form.row("Java", Controls.label(Runtime.version().toString()));
        form.row("Error log", Controls.label(workbench.settings().logFile().toString()));
        form.show();
    }

    private static Node keys(String title, Stream<String> lines) {
        GridPane grid = Controls.styled(new GridPane(), "facts");
        grid.add(Controls.label(title, "section"), 0, 0, 2, 1);
        lines.map(line -> line.split("\\|", -1))
                .forEach(line ->
                        grid.addRow(grid.getRowCount(), Controls.label(line[0]), Controls.label(line[1], "muted")));
        return grid;
    }
}
