package contrail.app.shell;

import contrail.views.kit.Controls;
import java.time.DateTimeException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import javafx.util.Subscription;

/** A small dialog of labelled fields. It stays open and says why if its action rejects the input. */
public final class Form {
    private final Dialog<ButtonType> dialog = new Dialog<>();
    private final GridPane grid = Controls.styled(new GridPane(), "facts");
    private final Label error = Controls.label("", "error");
    private final VBox content = new VBox(10);

    Form(Window owner, Appearance appearance, String title, String introduction) {
        dialog.initOwner(owner);
        dialog.setTitle(title);
        Subscription dressed = appearance.dress(dialog.getDialogPane());
        dialog.setOnHidden(_ -> dressed.unsubscribe());
        if (!introduction.isEmpty()) {
            Label text = Controls.wrapped(introduction);
            text.setPrefWidth(460);
            content.getChildren().add(text);
        }
        error.setWrapText(true);
        error.setPrefSize(460, 36);
        content.getChildren().add(grid);
        dialog.getDialogPane().setContent(content);
    }

    public TextField field(String name, String value) {
        TextField field = row(name, new TextField(value));
        field.setPrefColumnCount(22);
        return field;
    }

    public <N extends Node> N row(String name, N control) {
        Label label = Controls.label(name, "muted");
        label.setMinWidth(Region.USE_PREF_SIZE);
        label.setLabelFor(control);
        if (control.getAccessibleText() == null) {
            control.setAccessibleText(name);
        }
        grid.addRow(grid.getRowCount(), label, control);
        return control;
    }

    public void add(Node node) {
        content.getChildren().add(node);
    }

    /** The action rejects input by throwing, with a message for the user. */
    public void show(String verb, Runnable action) {
        ButtonType confirm = new ButtonType(verb, ButtonBar.ButtonData.OK_DONE);
        content.getChildren().add(error);
        dialog.getDialogPane().getButtonTypes().setAll(confirm, ButtonType.CANCEL);
        dialog.getDialogPane().lookupButton(confirm).setId("confirm");
        dialog.getDialogPane().lookupButton(confirm).addEventFilter(ActionEvent.ACTION, event -> {
            try {
                action.run();
            } catch (IllegalArgumentException | DateTimeException e) {
                error.setText(e instanceof NumberFormatException ? "That is not a number." : e.getMessage());
                event.consume();
            }
        });
        dialog.show();
        grid.getChildren().stream()
                .map(child -> child.lookup(".text-field"))
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(Node::requestFocus);
    }

    /** For a dialog that only informs. */
    public void show() {
        dialog.getDialogPane().getButtonTypes().setAll(ButtonType.CLOSE);
        dialog.show();
    }

    /** For a question. The action runs when the dialog has closed, and not at all if it is cancelled. */
    public void ask(String verb, Runnable action) {
        ask(Map.of(new ButtonType(verb, ButtonBar.ButtonData.OK_DONE), action));
    }

    /** Likewise with a second answer, which Enter does not choose. */
    public void ask(String verb, Runnable action, String otherVerb, Runnable otherAction) {
        ask(Map.of(
                new ButtonType(verb, ButtonBar.ButtonData.OK_DONE),
                action,
                new ButtonType(otherVerb, ButtonBar.ButtonData.LEFT),
                otherAction));
    }

    private void ask(Map<ButtonType, Runnable> answers) {
        dialog.getDialogPane().getButtonTypes().setAll(answers.keySet());
        dialog.getDialogPane().getButtonTypes().add(ButtonType.CANCEL);
        dialog.resultProperty()
                .subscribe((_, answer) ->
                        Optional.ofNullable(answer).map(answers::get).ifPresent(Platform::runLater));
        dialog.show();
    }
}
