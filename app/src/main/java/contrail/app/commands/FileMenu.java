package contrail.app.commands;

import static java.util.Objects.requireNonNull;
import static org.controlsfx.control.action.ActionUtils.ACTION_SEPARATOR;

import contrail.app.dialogs.AlignDialog;
import contrail.app.dialogs.OpenDialogs;
import contrail.app.editors.Editors;
import contrail.app.live.Captures;
import contrail.app.live.JvmDialogs;
import contrail.app.live.LiveRecording;
import contrail.app.live.LiveRecordings;
import contrail.app.live.LiveStatus;
import contrail.app.notes.InvestigationSaver;
import contrail.app.recordings.Loader;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Paste;
import contrail.app.recordings.Recordings;
import contrail.app.search.Choice;
import contrail.app.search.Picker;
import contrail.model.Scope;
import contrail.views.kit.BaselineChoices;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionGroup;

/** The commands that open, reload, close, save, watch and compare. */
public final class FileMenu extends ActionGroup {
    public FileMenu(
            OpenDialogs openDialogs,
            AlignDialog alignDialog,
            Paste paste,
            Loader loader,
            Recordings recordings,
            Editors editors,
            InvestigationSaver saver,
            JvmDialogs jvms,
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
                        new Command("Reopen the Last Files", openDialogs::reopenLastFiles).withKeys("Shortcut+Shift+O"),
                        new Command("Open from Clipboard", paste::run).withKeys("Shortcut+V"),
                        new Command("Open the Sample", loader::openSample),
                        ACTION_SEPARATOR,
                        Command.onRecording("Reload", editors, loader::reload).withKeys("F5"),
                        Command.onRecording("Align Trace…", editors, alignDialog::show)
                                .disabledWhen(hasNoTrace),
                        new ActionGroup(
                                "Close",
                                Command.onRecording("Close Tab", editors, _ -> editors.closeActive())
                                        .withKeys("Shortcut+W", "Shortcut+F4")
                                        .disabledWhen(editors.nothingToClose()),
                                Command.onRecording("Close Other Tabs", editors, _ -> editors.closeOthers()),
                                Command.onRecording("Close Recording", editors, recordings::askToClose)
                                        .withKeys("Shortcut+Shift+W")),
                        ACTION_SEPARATOR,
                        Command.onRecording("Save Investigation", editors, saver::save)
                                .withKeys("Shortcut+Shift+S"),
                        Command.onRecording("Save Investigation As…", editors, saver::saveAs),
                        ACTION_SEPARATOR,
                        new ActionGroup("Watch", live(jvms, openDialogs, editors)),
                        new ActionGroup("Compare", comparing(editors, openDialogs.picker())),
                        new Command("Sources…", configureSources),
                        ACTION_SEPARATOR,
                        new Command("Exit", exit).withKeys("Shortcut+Q"));
    }

    /** The commands for running JVMs and growing files. */
    private static List<Action> live(JvmDialogs jvms, OpenDialogs files, Editors editors) {
        LiveRecordings lives = jvms.lives();
        Captures captures = jvms.captures();
        ObservableValue<Boolean> hasEnded = lives.active()
                .flatMap(live -> requireNonNull(live).status())
                .map(status -> status == LiveStatus.ENDED)
                .orElse(true);
        ObservableValue<Boolean> isSaved = editors.activeRecording()
                .flatMap(open -> lives.active().isNull().map(isFile -> isFile && !Captures.isTemporary(open)))
                .orElse(true);
        return List.of(
                new Command("Running JVMs…", jvms::askForJvm).withKeys("Shortcut+J"),
                new Command("Connect over JMX…", jvms::askForAddress),
                new Command("Follow a File…", () -> files.askForFile("Follow", lives::follow)),
                new Command("Follow a Repository…", () -> files.askForFolder(lives::follow)),
                new Command("Pause or Resume", () -> active(lives).ifPresent(LiveRecording::togglePause))
                        .withKeys("F8")
                        .disabledWhen(hasEnded),
                new Command("Stop Watching", () -> active(lives).ifPresent(LiveRecording::stop))
                        .withKeys("Shift+F8")
                        .disabledWhen(hasEnded),
                Command.onRecording(
                                "Save Recording…",
                                editors,
                                open -> active(lives)
                                        .ifPresentOrElse(
                                                lives::save,
                                                () -> captures.save(open.recording()
                                                        .origin()
                                                        .files()
                                                        .getFirst())))
                        .disabledWhen(isSaved));
    }

    private static Optional<LiveRecording> active(LiveRecordings lives) {
        return Optional.ofNullable(lives.active().get());
    }

    /** The commands that choose, swap and clear the baseline. */
    private static List<Action> comparing(Editors editors, Picker picker) {
        ObservableValue<Boolean> hasNoBaseline =
                editors.activeBaseline().map(_ -> false).orElse(true);
        ObservableValue<Boolean> hasNoTimeBefore = editors.activeScope()
                .map(scope -> BaselineChoices.timeBefore(scope).isEmpty())
                .orElse(true);
        return List.of(
                Command.onRecording("Compare with…", editors, open -> pickBaseline(picker, choices(editors, open)))
                        .withKeys("Shortcut+D"),
                choosing("Compare with a File…", BaselineChoices.FILE, editors),
                choosing("Compare with the Time Before the Selection", BaselineChoices.TIME_BEFORE, editors)
                        .disabledWhen(hasNoTimeBefore),
                choosing(BaselineChoices.SELECTION, BaselineChoices.SELECTION, editors)
                        .disabledWhen(editors.activeScope().map(Scope::isWhole).orElse(true)),
                Command.onRecording("Swap Before and After", editors, editors::swapSides)
                        .disabledWhen(hasNoBaseline),
                Command.onRecording(
                                "Stop Comparing",
                                editors,
                                open -> open.session().baseline().set(null))
                        .disabledWhen(hasNoBaseline));
    }

    private static Command choosing(String name, String label, Editors editors) {
        return Command.onRecording(name, editors, open -> BaselineChoices.take(label, choices(editors, open)));
    }

    private static List<BaselineChoices.Option> choices(Editors editors, OpenRecording open) {
        return BaselineChoices.of(editors.views(open).context(), () -> editors.showComparison(open));
    }

    /** Leaves out the choices that cannot be taken at the moment. */
    private static void pickBaseline(Picker picker, List<BaselineChoices.Option> options) {
        List<Choice> choices = new ArrayList<>();
        for (BaselineChoices.Option option : options) {
            if (option.action() instanceof Runnable action) {
                choices.add(new Choice(option.label(), "", action));
            }
        }
        picker.show("Compare with", choices);
    }
}
