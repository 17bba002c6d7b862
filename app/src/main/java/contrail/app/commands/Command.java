package contrail.app.commands;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/**
 * Something that the user can ask for.
 *
 * @param keys in the form that {@code KeyCombination} reads; the first is shown in the menu
 * @param checked null unless the command is a setting that is on or off
 */
record Command(
        String menu,
        String name,
        List<KeyCombination> keys,
        BooleanSupplier enabled,
        @Nullable BooleanSupplier checked,
        Runnable action) {
    void run() {
        if (enabled.getAsBoolean()) {
            action.run();
        }
    }

    String shortcut() {
        return keys.stream().map(KeyCombination::getDisplayText).collect(Collectors.joining(", "));
    }
}
