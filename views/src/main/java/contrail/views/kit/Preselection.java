package contrail.views.kit;

import javafx.scene.control.SingleSelectionModel;
import org.jspecify.annotations.Nullable;

/** Selects the option that suits the recording, for as long as the user has not selected another. */
public final class Preselection<T> {
    private final SingleSelectionModel<T> selection;
    private @Nullable T suggested;

    public Preselection(SingleSelectionModel<T> selection) {
        this.selection = selection;
    }

    public void suggest(T option) {
        if (suggested == null || suggested.equals(selection.getSelectedItem())) {
            selection.select(option);
            suggested = option;
        }
    }
}
