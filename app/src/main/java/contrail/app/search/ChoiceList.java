package contrail.app.search;

import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Parent;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The content of the picker: a search field and its matches. Matching runs in the background. */
final class ChoiceList {
    private static final int ROWS_ABOVE_SELECTION = 6;

    private final Function<String, List<Choice>> search;
    private final Background.Latest job;
    private final Runnable close;
    private final TextField field;
    private final ListView<Choice> list = new ListView<>();
    private final VBox root;
    private @Nullable String listedQuery;

    ChoiceList(String prompt, Function<String, List<Choice>> search, Background.Latest job, Runnable close) {
        this.search = search;
        this.job = job;
        this.close = close;
        field = Controls.search(prompt);
        list.setAccessibleText("Matches");
        list.setFocusTraversable(false);
        list.setPlaceholder(Controls.label("Nothing found", "muted"));
        list.setCellFactory(_ -> new ChoiceCell());
        list.setOnMouseClicked(_ -> chooseSelected());
        VBox.setVgrow(list, Priority.ALWAYS);
        root = Controls.styled(new VBox(field, list), "picker");
        root.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        field.textProperty().subscribe(_ -> findMatches(() -> {}));
    }

    Parent root() {
        return root;
    }

    void requestFocus() {
        field.requestFocus();
    }

    private void findMatches(Runnable then) {
        String query = field.getText().strip();
        job.start(() -> search.apply(query), found -> {
            listedQuery = query;
            list.getItems().setAll(found);
            list.getSelectionModel().selectFirst();
            then.run();
        });
    }

    private void onKey(KeyEvent event) {
        switch (event.getCode()) {
            case ESCAPE -> close.run();
            case ENTER -> chooseWhenListed();
            case UP -> moveSelection(-1);
            case DOWN -> moveSelection(1);
            default -> {
                return;
            }
        }
        event.consume();
    }

    /** A fast typist's Enter comes before the matches. */
    private void chooseWhenListed() {
        if (field.getText().strip().equals(listedQuery)) {
            chooseSelected();
        } else {
            findMatches(this::chooseSelected);
        }
    }

    private void chooseSelected() {
        Choice choice = list.getSelectionModel().getSelectedItem();
        close.run();
        if (choice != null) {
            choice.action().run();
        }
    }

    private void moveSelection(int step) {
        int row = Math.floorMod(
                list.getSelectionModel().getSelectedIndex() + step,
                Math.max(1, list.getItems().size()));
        list.getSelectionModel().select(row);
        list.scrollTo(Math.max(0, row - ROWS_ABOVE_SELECTION));
    }

    private static final class ChoiceCell extends ListCell<Choice> {
        @Override
        protected void updateItem(@Nullable Choice choice, boolean empty) {
            super.updateItem(choice, empty);
            setPrefWidth(0);
            if (choice == null || empty) {
                setAccessibleText(null);
                setGraphic(null);
                return;
            }
            setAccessibleText(choice.name() + ", " + choice.note());
            setGraphic(Controls.styled(
                    new HBox(Controls.label(choice.name()), Controls.spacer(), Controls.label(choice.note(), "muted")),
                    "row"));
        }
    }
}
