package contrail.app.commands;

import static org.controlsfx.control.action.ActionUtils.ACTION_SEPARATOR;

import contrail.app.dialogs.GoToTimeDialog;
import contrail.app.editors.Editors;
import contrail.app.shell.OperatingSystem;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import contrail.views.selection.Selection;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.controlsfx.control.action.ActionGroup;

/** The commands that move through pages and time. */
public final class NavigateMenu extends ActionGroup {
    private static final String ADD_NOTE = "Add Bookmark with Note…";

    private final Editors editors;
    private final Command clearSelection;
    private final List<Command> forCharts;

    public NavigateMenu(Editors editors, GoToTimeDialog timeDialog) {
        super("_Navigate");
        this.editors = editors;
        Command goToTime =
                Command.onRecording("Go to Time…", editors, timeDialog::show).withKeys("Shortcut+G");
        Command back = Command.onRecording("Back", editors, open -> editors.travel(open, Selection::back))
                .withKeys("Shortcut+Open Bracket");
        Command forward = Command.onRecording("Forward", editors, open -> editors.travel(open, Selection::forward))
                .withKeys("Shortcut+Close Bracket");
        Command fit = onSelection("Fit the Selection", Selection::fit);
        Command showAll = onSelection("Show All Time", Selection::showAll);
        clearSelection = onSelection("Clear the Selection", Selection::clear);
        forCharts = List.of(fit, showAll, clearSelection, goToTime, back);

        getActions().addAll(goToTime, back, forward, ACTION_SEPARATOR);
        ActionGroup pages = new ActionGroup("Page");
        for (Page.Group group : Page.Group.values()) {
            Pages.in(group).forEach(page -> pages.getActions().add(goTo(page)));
            pages.getActions().add(ACTION_SEPARATOR);
        }
        pages.getActions().removeLast();
        getActions().add(pages);
        getActions()
                .addAll(
                        Command.onRecording("Next Tab", editors, _ -> editors.selectNeighbour(1))
                                .withKeys("Alt+Right"),
                        Command.onRecording("Previous Tab", editors, _ -> editors.selectNeighbour(-1))
                                .withKeys("Alt+Left"),
                        ACTION_SEPARATOR,
                        fit,
                        showAll,
                        clearSelection,
                        onSelection(
                                "Add or Remove Bookmark",
                                selection -> selection.toggleBookmark(selection.anchorNanos())),
                        onSelection(ADD_NOTE, selection -> selection.askForNote(selection.anchorNanos())),
                        onSelection("Undo Delete Bookmark", Selection::restoreBookmark)
                                .withKeys("Shortcut+Z"),
                        onSelection("Next Bookmark", Selection::nextBookmark).withKeys("F2"));
    }

    Command clearSelection() {
        return clearSelection;
    }

    /** Those that the context menu of a chart repeats. */
    List<Command> forCharts() {
        return forCharts;
    }

    /** For the context menu of a chart, which may know the time that was pointed at. */
    Command addNoteAt(Supplier<OptionalLong> pointedNanos) {
        return onSelection(
                ADD_NOTE, selection -> selection.askForNote(pointedNanos.get().orElse(selection.anchorNanos())));
    }

    private Command goTo(Page page) {
        Command command = Command.onRecording("Go to " + page.title(), editors, open -> editors.show(open, page));
        String modifier = OperatingSystem.isMac() ? "Ctrl+" : "Shortcut+";
        Pages.digit(page).ifPresent(digit -> command.withKeys(modifier + digit));
        return command;
    }

    private Command onSelection(String name, Consumer<Selection> action) {
        return Command.onRecording(name, editors, open -> action.accept(open.selection()));
    }
}
