package contrail.app.commands;

import contrail.app.editors.Editors;
import contrail.app.notes.InvestigationSaver;
import java.util.List;
import org.controlsfx.control.action.Action;

/** The commands that save an investigation. */
public final class NotesCommands {
    private NotesCommands() {}

    public static List<Action> of(Editors editors, InvestigationSaver saver) {
        return List.of(
                Command.onRecording("Save Investigation", editors, saver::save).withKeys("Shortcut+Shift+S"),
                Command.onRecording("Save Investigation As…", editors, saver::saveAs));
    }
}
