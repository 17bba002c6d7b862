package contrail.views.pages.flame;

import static java.util.Objects.requireNonNullElse;

import contrail.model.TextOptions;
import contrail.model.data.facts.MyCode;
import contrail.model.data.text.Units;
import contrail.model.topics.stacks.PackageWeights;
import contrail.views.kit.Controls;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.cell.CheckBoxListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.controlsfx.control.CheckListView;
import org.jspecify.annotations.Nullable;

/** A check list of a recording's packages, and a field for any others. A change takes effect at once. */
final class MyCodeEditor {
    private final ObjectProperty<@Nullable MyCode> chosen;
    private final MyCode guess;
    private final CheckListView<PackageWeights.Root> list;
    private final TextField typed = Controls.prompted(new TextField(), "Packages or classes, with commas between");
    private final Label status = Controls.wrapped("", "muted", "small");
    private final VBox root;
    /** True while the controls are being set from the choice, which is no change by the user. */
    private boolean showing;

    MyCodeEditor(
            ObjectProperty<@Nullable MyCode> chosen,
            MyCode guess,
            List<PackageWeights.Root> roots,
            TextOptions options) {
        this.chosen = chosen;
        this.guess = guess;
        list = new CheckListView<>(FXCollections.observableArrayList(roots));
        list.setAccessibleText("Packages of the recording");
        list.setPlaceholder(Controls.label("No stack has code outside the JDK", "muted"));
        list.setCellFactory(_ -> new CheckBoxListCell<>(list::getItemBooleanProperty, labels(options)));
        typed.setId("my-code-text");
        typed.setOnAction(_ -> applyTyped());
        Hyperlink reset = Controls.link("Use the guess", () -> choose(guess));
        HBox heading = new HBox(Controls.label("My code", "tool-title"), Controls.spacer(), reset);
        root = Controls.styled(new VBox(heading, typed, status, list), "picker", "my-code-editor");
        show();
        for (PackageWeights.Root item : roots) {
            list.getItemBooleanProperty(item).subscribe((_, checked) -> toggle(item.name(), checked));
        }
    }

    VBox root() {
        return root;
    }

    /** Text that names no package changes nothing. */
    void applyTyped() {
        if (typed.getText().equals(current().text())) {
            return;
        }
        try {
            choose(MyCode.parse(typed.getText()));
        } catch (IllegalArgumentException e) {
            status.setText(e.getMessage());
        }
    }

    private void toggle(String name, boolean checked) {
        if (!showing) {
            List<String> prefixes = new ArrayList<>(current().prefixes());
            if (checked) {
                prefixes.add(name);
            } else {
                prefixes.removeIf(prefix -> new MyCode(List.of(prefix)).covers(name));
            }
            choose(new MyCode(prefixes));
        }
    }

    private void choose(MyCode code) {
        chosen.set(code.equals(guess) ? null : code);
        show();
    }

    private MyCode current() {
        return requireNonNullElse(chosen.get(), guess);
    }

    private void show() {
        showing = true;
        MyCode code = current();
        typed.setText(code.text());
        status.setText(chosen.get() == null ? "Inferred from the main class and the stacks." : "Your choice.");
        list.getItems().forEach(item -> list.getItemBooleanProperty(item).set(code.covers(item.name())));
        showing = false;
    }

    private static StringConverter<PackageWeights.Root> labels(TextOptions options) {
        return new StringConverter<>() {
            @Override
            public String toString(PackageWeights.Root item) {
                return options.shown(item.name()) + "  ·  " + Units.percent(item.share()) + " of stacks";
            }

            @Override
            public PackageWeights.Root fromString(String text) {
                throw new UnsupportedOperationException("The list cannot be edited");
            }
        };
    }
}
