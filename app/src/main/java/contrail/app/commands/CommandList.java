package contrail.app.commands;

import contrail.app.workbench.Appearance;
import contrail.app.workbench.Launcher;
import contrail.app.workbench.OpenRecording;
import contrail.app.workbench.Tool;
import contrail.app.workbench.Workbench;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/** Every command, in the order of the menus. */
final class CommandList {
    static final String EXPORT = "Export";
    static final String NAVIGATE = "Navigate";

    private final Workbench workbench;
    private final List<Command> commands = new ArrayList<>();
    private final Set<Command> groupStarts = new HashSet<>();
    private String menu = "";
    private boolean newGroup;

    CommandList(Workbench workbench) {
        this.workbench = workbench;
        file();
        view();
        navigate();
        export();
        group("Help");
        always("Keyboard Shortcuts", "F1", () -> HelpDialogs.shortcuts(workbench, commands));
        always("About Contrail", "", () -> HelpDialogs.about(workbench));
    }

    List<Command> all() {
        return commands;
    }

    /** Whether a separator goes before it. */
    boolean startsGroup(Command command) {
        return groupStarts.contains(command);
    }

    Command named(String name) {
        return commands.stream()
                .filter(command -> command.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private void file() {
        group("File");
        always("Open…", "Shortcut+O", workbench.files()::askAndOpen);
        always("Open Folder…", "", workbench.files()::askAndOpenFolder);
        always("Recent Files…", "Shortcut+E", () -> Search.recentFiles(workbench));
        always("Open the Sample", "", workbench.recordings()::openSample);
        group("File");
        add(
                "Align Trace…",
                "",
                () -> workbench
                        .current()
                        .filter(open -> !open.workspace().logs().isEmpty())
                        .isPresent(),
                null,
                () -> TimeDialogs.align(workbench, workbench.current().orElseThrow()));
        onRecording(
                "Close Tab", "Shortcut+W Shortcut+F4", _ -> workbench.editors().closeActive());
        onRecording("Close Recording", "Shortcut+Shift+W", workbench.recordings()::close);
        group("File");
        always("Exit", "Shortcut+Q", workbench.stage()::close);
    }

    private void view() {
        Appearance appearance = workbench.appearance();
        group("View");
        for (Tool tool : Tool.values()) {
            always(
                    tool.label(),
                    (Launcher.isMac() ? "Meta+" : "Alt+") + (tool.ordinal() + 1),
                    () -> workbench.tools().toggle(tool));
        }
        group("View");
        onRecording(
                "Move Tab to the Other Side",
                "Shortcut+Back_Slash",
                _ -> workbench.editors().moveActiveAcross());
        always(
                "Maximise or Restore the View",
                "Shortcut+Shift+F12",
                () -> workbench.tools().toggleMaximised());
        always("Reset Layout", "Shift+F12", () -> {
            workbench.tools().reset();
            workbench.editors().unsplit();
        });
        group("View");
        for (Appearance.Theme theme : Appearance.Theme.values()) {
            add(
                    theme.name().charAt(0) + theme.name().substring(1).toLowerCase(Locale.ROOT) + " Theme",
                    "",
                    () -> true,
                    () -> appearance.theme() == theme,
                    () -> appearance.setTheme(theme));
        }
        group("View");
        always("Larger Text", "Shortcut+Equals", () -> appearance.changeFontSize(1));
        always("Smaller Text", "Shortcut+Minus", () -> appearance.changeFontSize(-1));
        always("Usual Text Size", "Shortcut+0", () -> appearance.changeFontSize(0));
        group("View");
        add(
                "Clock Time on Rulers",
                "",
                () -> true,
                () -> appearance.display().get().clockTime(),
                appearance::toggleClockTime);
        always("Time Zone…", "", () -> Search.zones(workbench));
        add(
                "Reveal Secrets",
                "",
                () -> true,
                () -> appearance.display().get().revealSecrets(),
                appearance::toggleSecrets);
    }

    private void navigate() {
        group(NAVIGATE);
        always("Search Everywhere…", "Shortcut+Shift+A Shortcut+Shift+P", () -> Search.everywhere(workbench, commands));
        onRecording("Go to Time…", "Shortcut+G", open -> TimeDialogs.goTo(workbench, open));
        onRecording("Back", "Shortcut+Open_Bracket", open -> open.selection().back());
        onRecording(
                "Forward", "Shortcut+Close_Bracket", open -> open.selection().forward());
        group(NAVIGATE);
        for (Page kind : Pages.ALL) {
            OptionalInt digit = Pages.digit(kind);
            String modifier = Launcher.isMac() ? "Ctrl+" : "Shortcut+";
            onRecording(
                    "Go to " + kind.title(),
                    digit.isPresent() ? modifier + digit.getAsInt() : "",
                    open -> open.show(kind));
        }
        onRecording("Next Tab", "Alt+Right", _ -> workbench.editors().selectNeighbour(1));
        onRecording("Previous Tab", "Alt+Left", _ -> workbench.editors().selectNeighbour(-1));
        group(NAVIGATE);
        onRecording("Fit the Selection", "", open -> open.selection().fit());
        onRecording("Show All Time", "", open -> open.selection().showAll());
        onRecording("Clear the Selection", "", open -> open.selection().clear());
        onRecording(
                "Add or Remove Bookmark",
                "",
                open -> open.selection().toggleBookmark(open.selection().anchorNanos()));
        onRecording("Next Bookmark", "F2", open -> open.selection().nextBookmark());
    }

    private void export() {
        Exports exports = new Exports(workbench);
        group(EXPORT);
        add("Copy Chart", "Shortcut+Shift+C", exports::hasChart, null, exports::copy);
        add("Save Chart as Image…", "Shortcut+S", exports::hasChart, null, exports::image);
        onRecording("Report…", "Shortcut+R", exports::report);
    }

    private void group(String name) {
        newGroup = menu.equals(name);
        menu = name;
    }

    private void always(String name, String keys, Runnable action) {
        add(name, keys, () -> true, null, action);
    }

    private void onRecording(String name, String keys, Consumer<OpenRecording> action) {
        add(
                name,
                keys,
                () -> workbench.current().isPresent(),
                null,
                () -> workbench.current().ifPresent(action));
    }

    /** Several key combinations are separated by spaces. */
    private void add(
            String name, String keys, BooleanSupplier enabled, @Nullable BooleanSupplier checked, Runnable action) {
        commands.add(new Command(
                menu,
                name,
                Arrays.stream(keys.split(" ", -1))
                        .filter(key -> !key.isEmpty())
                        .map(key -> KeyCombination.valueOf(key.replace('_', ' ')))
                        .toList(),
                enabled,
                checked,
                action));
        if (newGroup) {
            groupStarts.add(commands.getLast());
        }
        newGroup = false;
    }
}
