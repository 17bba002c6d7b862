package contrail.app.commands;

import contrail.app.editors.Editors;
import contrail.app.recordings.OpenRecording;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.scene.input.KeyCombination;
import org.controlsfx.control.action.Action;

/** Something that the user can ask for: an action that may have several key combinations. */
class Command extends Action {
    private List<KeyCombination> keys = List.of();

    Command(String name, Runnable action) {
        super(name, _ -> action.run());
    }

    /** A command for the recording of the active tab, which is disabled while there is none. */
    static Command onRecording(String name, Editors editors, Consumer<OpenRecording> action) {
        return new Command(name, () -> editors.current().ifPresent(action))
                .disabledWhen(editors.active().isNull());
    }

    /** Takes the form that {@link KeyCombination#valueOf} reads. The first is shown in the menu. */
    final Command withKeys(String... combinations) {
        keys = Arrays.stream(combinations).map(KeyCombination::valueOf).toList();
        setAccelerator(keys.getFirst());
        return this;
    }

    final Command disabledWhen(ObservableValue<Boolean> condition) {
        disabledProperty().bind(condition);
        return this;
    }

    final List<KeyCombination> keys() {
        return keys;
    }

    final String keysText() {
        return keys.stream().map(KeyCombination::getDisplayText).collect(Collectors.joining(", "));
    }

    /** Does nothing while it is disabled. */
    final void run() {
        handle(new ActionEvent());
    }
}
