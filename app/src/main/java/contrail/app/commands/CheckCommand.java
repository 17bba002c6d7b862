package contrail.app.commands;

import javafx.beans.value.ObservableValue;
import org.controlsfx.control.action.ActionCheck;

/** A command with a tick in the menu, which follows a setting. */
@ActionCheck
final class CheckCommand extends Command {
    private final ObservableValue<Boolean> ticked;

    CheckCommand(String name, ObservableValue<Boolean> ticked, Runnable action) {
        super(name, action);
        this.ticked = ticked;
        ticked.subscribe(_ -> showTick());
        // A click flips the tick by itself, which is wrong when the theme in use is chosen again.
        setEventHandler(_ -> {
            action.run();
            showTick();
        });
    }

    private void showTick() {
        selectedProperty().set(ticked.getValue());
    }
}
