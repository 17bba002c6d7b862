package contrail.app.commands;

import contrail.app.workbench.Workbench;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A search field over a list, floating in the window. Matching runs in the background. */
final class Picker {
    private static final String ID = "picker";

    record Choice(String name, String kind, Runnable action) {}

    private Picker() {}

    /** The search gets what was typed, off the FX thread. */
    static void show(Workbench workbench, String prompt, Function<String, List<Choice>> search) {
        workbench.layers().getChildren().removeIf(layer -> ID.equals(layer.getId()));
        Node focusedBefore = workbench.stage().getScene().getFocusOwner();
        TextField field = Controls.search(prompt);
        ListView<Choice> list = new ListView<>();
        list.setAccessibleText("Matches");
        list.setFocusTraversable(false);
        list.setPlaceholder(Controls.label("Nothing found", "muted"));
        list.setCellFactory(_ -> new ChoiceCell());
        VBox box = Controls.styled(new VBox(field, list), ID);
        StackPane layer = new StackPane(box);
        layer.setId(ID);
        StackPane.setAlignment(box, Pos.TOP_CENTER);
        StackPane.setMargin(box, new Insets(80, 0, 20, 0));
        Background.Latest job = workbench.background().latest("");
        Runnable close = () -> {
            job.cancel();
            workbench.layers().getChildren().remove(layer);
            Optional.ofNullable(focusedBefore).ifPresent(Node::requestFocus);
        };
        Consumer<@Nullable Choice> choose = choice -> {
            close.run();
            Optional.ofNullable(choice).map(Choice::action).ifPresent(Runnable::run);
        };
        String[] listed = {""};
        field.textProperty()
                .subscribe(text -> job.start(() -> search.apply(text.strip()), found -> {
                    listed[0] = text;
                    list.getItems().setAll(found);
                    list.getSelectionModel().selectFirst();
                }));
        box.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            String text = field.getText();
            switch (event.getCode()) {
                case ESCAPE -> close.run();
                case ENTER -> {
                    // A fast typist's Enter comes before the matches.
                    if (listed[0].equals(text)) {
                        choose.accept(list.getSelectionModel().getSelectedItem());
                    } else {
                        job.start(
                                () -> search.apply(text.strip()),
                                found -> choose.accept(found.isEmpty() ? null : found.getFirst()));
                    }
                }
                case UP, DOWN -> {
                    list.getSelectionModel()
                            .select(Math.floorMod(
                                    list.getSelectionModel().getSelectedIndex()
                                            + (event.getCode() == KeyCode.UP ? -1 : 1),
                                    Math.max(1, list.getItems().size())));
                    list.scrollTo(Math.max(0, list.getSelectionModel().getSelectedIndex() - 6));
                }
                default -> {
                    return;
                }
            }
            event.consume();
        });
        list.setOnMouseClicked(_ -> choose.accept(list.getSelectionModel().getSelectedItem()));
        layer.setOnMousePressed(event -> {
            if (event.getTarget().equals(layer)) {
                close.run();
            }
        });
        workbench.layers().getChildren().add(layer);
        field.requestFocus();
    }

    private static final class ChoiceCell extends ListCell<Choice> {
        @Override
        protected void updateItem(@Nullable Choice choice, boolean empty) {
            super.updateItem(choice, empty);
            setPrefWidth(0);
            setAccessibleText(choice == null ? null : choice.name + ", " + choice.kind);
            setGraphic(
                    choice == null || empty
                            ? null
                            : Controls.styled(
                                    new HBox(
                                            Controls.label(choice.name),
                                            Controls.spacer(),
                                            Controls.label(choice.kind, "muted")),
                                    "row"));
        }
    }
}
