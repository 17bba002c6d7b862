package contrail.app.commands;

import static org.controlsfx.control.action.ActionUtils.ACTION_SEPARATOR;

import contrail.app.dialogs.AlignDialog;
import contrail.app.dialogs.OpenDialogs;
import contrail.app.editors.Editors;
import contrail.app.recordings.Loader;
import contrail.app.recordings.Paste;
import contrail.app.recordings.Recordings;
import java.util.List;
import javafx.beans.value.ObservableValue;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionGroup;

/** The commands that open, reload, close and compare. */
public final class FileMenu extends ActionGroup {
    public FileMenu(
            OpenDialogs openDialogs,
            AlignDialog alignDialog,
            Paste paste,
            Loader loader,
            Recordings recordings,
            Editors editors,
            List<Action> saving,
            List<Action> live,
            List<Action> comparing,
            Runnable configureSources,
            Runnable exit) {
        super("_File");
        ObservableValue<Boolean> hasNoTrace = editors.activeRecording()
                .flatMap(open -> open.session().workspace())
                .map(workspace -> workspace.logs().isEmpty())
                .orElse(true);
        getActions()
                .setAll(
                        new Command("Open…", openDialogs::askForFiles).withKeys("Shortcut+O"),
                        new Command("Open Folder…", openDialogs::askForFolder),
                        new Command("Recent Files…", openDialogs::askForRecentFile).withKeys("Shortcut+E"),
                        new Command("Open from Clipboard", paste::run).withKeys("Shortcut+V"),
                        new Command("Open the Sample", loader::openSample),
                        ACTION_SEPARATOR,
                        Command.onRecording("Reload", editors, loader::reload).withKeys("F5"),
                        Command.onRecording("Align Trace…", editors, alignDialog::show)
                                .disabledWhen(hasNoTrace),
                        Command.onRecording("Close Tab", editors, _ -> editors.closeActive())
                                .withKeys("Shortcut+W", "Shortcut+F4")
                                .disabledWhen(editors.nothingToClose()),
                        Command.onRecording("Close Other Tabs", editors, _ -> editors.closeOthers()),
                        Command.onRecording("Close Recording", editors, recordings::askToClose)
                                .withKeys("Shortcut+Shift+W"),
                        ACTION_SEPARATOR);
        getActions().addAll(saving);
        getActions().add(ACTION_SEPARATOR);
        getActions().addAll(live);
        getActions().add(ACTION_SEPARATOR);
        getActions().addAll(comparing);
        getActions()
                .addAll(
                        ACTION_SEPARATOR,
                        new Command("Sources…", configureSources),
                        ACTION_SEPARATOR,
                        new Command("Exit", exit).withKeys("Shortcut+Q"));
    }
}
