package contrail.views.pages.modules;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.views.kit.Controls;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;

/** Chooses the session's baseline among the other open recordings. */
final class BaselineMenu extends MenuButton {
    private final ViewContext context;
    private final Runnable onChosen;

    BaselineMenu(ViewContext context, Runnable onChosen) {
        super("Compare with");
        this.context = context;
        this.onChosen = onChosen;
        dropChoices();
        setOnShowing(_ -> offerChoices());
        // The items hold the other recordings, which must be free to go when they are closed.
        setOnHidden(_ -> Platform.runLater(this::dropChoices));
    }

    private void offerChoices() {
        Scope baseline = context.session().baseline().get();
        List<MenuItem> items = new ArrayList<>();
        for (Recording other : context.host().others()) {
            RadioMenuItem item = new RadioMenuItem(other.name());
            item.setMnemonicParsing(false);
            item.setSelected(baseline != null && baseline.recording().equals(other));
            item.setOnAction(_ -> {
                context.session().baseline().set(Scope.of(other));
                onChosen.run();
            });
            items.add(item);
        }
        if (baseline != null) {
            items.add(Controls.item(
                    "Stop comparing", () -> context.session().baseline().set(null)));
        }
        if (!items.isEmpty()) {
            getItems().setAll(items);
        }
    }

    private void dropChoices() {
        MenuItem hint = new MenuItem("Open another recording first");
        hint.setDisable(true);
        getItems().setAll(hint);
    }
}
