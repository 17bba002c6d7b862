package contrail.app.commands;

import static java.util.Objects.requireNonNull;

import contrail.app.dialogs.OpenDialogs;
import contrail.app.editors.Editors;
import contrail.app.live.Captures;
import contrail.app.live.JvmDialogs;
import contrail.app.live.LiveRecording;
import contrail.app.live.LiveRecordings;
import contrail.app.live.LiveStatus;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import org.controlsfx.control.action.Action;

/** The File menu's commands for running JVMs and growing files. */
public final class LiveCommands {
    private LiveCommands() {}

    public static List<Action> of(
            JvmDialogs jvms, OpenDialogs files, LiveRecordings lives, Captures captures, Editors editors) {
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
}
