package contrail.app.notes;

import contrail.app.editors.Editors;
import contrail.app.recordings.OpenRecording;
import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.icons.Icon;
import contrail.model.data.Bookmark;
import contrail.model.data.text.ControlCharacters;
import contrail.views.kit.Controls;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import contrail.views.selection.Selection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The Notes tool window: the conclusion and the bookmarks of the active recording. */
public final class NotesPane {
    private static final double CONCLUSION_SHARE = 0.5;

    private final Editors editors;
    private final Forms forms;
    private final TextArea conclusion = Controls.styled(new TextArea(), "conclusion");
    private final ListView<Bookmark> list = new ListView<>();
    private final SplitPane root = Controls.styled(new SplitPane(), "notes");

    public NotesPane(Editors editors, Forms forms, Consumer<OpenRecording> save) {
        this.editors = editors;
        this.forms = forms;
        root.getItems().setAll(conclusionSide(save), bookmarkSide());
        root.setDividerPositions(CONCLUSION_SHARE);
        editors.activeRecording().subscribe(this::rebind);
        editors.activeRecording()
                .flatMap(open -> open.selection().bookmarks())
                .orElse(List.of())
                .subscribe(this::showBookmarks);
        editors.activeScope().subscribe((_, _) -> list.refresh());
        forms.appearance().display().subscribe((_, _) -> list.refresh());
        editors.activeRecording().flatMap(open -> open.selection().annotating()).subscribe((_, mark) -> {
            if (mark != null) {
                editors.current().ifPresent(open -> askForNote(open.selection(), mark));
            }
        });
    }

    public Node root() {
        return root;
    }

    private Node conclusionSide(Consumer<OpenRecording> save) {
        conclusion.setId("conclusion");
        conclusion.setAccessibleText("Conclusion");
        conclusion.setPromptText("What happened, why, and what to do about it. The report includes this.");
        conclusion.setWrapText(true);

        Label unsaved = Controls.label("Not saved", "muted");
        unsaved.visibleProperty()
                .bind(editors.activeRecording()
                        .flatMap(open -> open.session().hasUnsavedNotes())
                        .orElse(false));
        Button saveButton = Controls.button(
                Icon.SAVE, "Save Investigation", () -> editors.current().ifPresent(save));
        Node side =
                side(conclusion, Controls.bar(Controls.label("Conclusion"), Controls.spacer(), unsaved, saveButton));
        side.addEventHandler(KeyEvent.KEY_PRESSED, NotesPane::keepEditingKey);
        return side;
    }

    /** These keys are meant for the text. The window would open what is pasted, change the tab or clear the selection. */
    private static void keepEditingKey(KeyEvent event) {
        boolean isPasteOrUndo =
                event.isShortcutDown() && (event.getCode() == KeyCode.V || event.getCode() == KeyCode.Z);
        boolean isWordStep = event.isAltDown() && event.getCode().isArrowKey();
        if (isPasteOrUndo || isWordStep || event.getCode() == KeyCode.ESCAPE) {
            event.consume();
        }
    }

    private Node bookmarkSide() {
        list.setId("bookmarks");
        list.setAccessibleText("Bookmarks");
        list.setPlaceholder(
                Controls.wrapped("Point at a time in a chart and press N to add a bookmark with a note.", "muted"));
        list.setCellFactory(_ -> new Row());
        list.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        Button add = Controls.button(
                Icon.ADD,
                "Add Bookmark with Note…",
                () -> editors.current()
                        .map(OpenRecording::selection)
                        .ifPresent(selection -> selection.askForNote(selection.anchorNanos())));
        return side(
                list,
                Controls.bar(
                        Controls.label("Bookmarks"),
                        Controls.spacer(),
                        add,
                        rowButton(Icon.FIT, "Go to the Bookmark (Enter)", this::goTo),
                        rowButton(Icon.EDIT, "Edit the Note (F2)", Selection::askForNote),
                        rowButton(Icon.DELETE, "Delete the Bookmark (Delete)", Selection::removeBookmark)));
    }

    private static Node side(Node content, Node bar) {
        BorderPane side = new BorderPane(content);
        side.setTop(bar);
        side.setMinSize(0, 0);
        return side;
    }

    private Button rowButton(Icon icon, String name, BiConsumer<Selection, Bookmark> action) {
        Button button = Controls.button(icon, name, () -> onChosen(action));
        button.disableProperty()
                .bind(list.getSelectionModel().selectedItemProperty().isNull());
        return button;
    }

    private void key(KeyEvent event) {
        switch (event.getCode()) {
            case ENTER -> onChosen(this::goTo);
            case F2 -> onChosen(Selection::askForNote);
            case DELETE, BACK_SPACE -> onChosen(Selection::removeBookmark);
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void onChosen(BiConsumer<Selection, Bookmark> action) {
        Bookmark chosen = list.getSelectionModel().getSelectedItem();
        if (chosen != null) {
            editors.current().ifPresent(open -> action.accept(open.selection(), chosen));
        }
    }

    private void goTo(Selection selection, Bookmark mark) {
        if (isRecorded(mark)) {
            editors.current().ifPresent(open -> editors.show(open, Pages.withId(Page.TIMELINE)));
            selection.goTo(mark);
        }
    }

    private void askForNote(Selection selection, Bookmark mark) {
        boolean isNew = !selection.bookmarks().get().contains(mark);
        Form form = forms.create(
                isNew ? "Add Bookmark" : "Edit Bookmark",
                "The bookmark is at " + forms.display().time(mark.nanos()) + ".");
        TextField note = form.field("Note", mark.note());
        note.setPrefColumnCount(32);
        form.show(
                isNew ? "Add" : "Change",
                () -> selection.replaceBookmark(
                        mark, new Bookmark(mark.nanos(), note.getText().strip())));
    }

    private boolean isRecorded(Bookmark mark) {
        return editors.current()
                .filter(open -> open.recording().extent().contains(mark.nanos()))
                .isPresent();
    }

    private void rebind(@Nullable OpenRecording old, @Nullable OpenRecording open) {
        if (old != null) {
            conclusion.textProperty().unbindBidirectional(old.session().conclusion());
        }
        if (open != null) {
            conclusion.textProperty().bindBidirectional(open.session().conclusion());
        }
    }

    private void showBookmarks(List<Bookmark> marks) {
        int chosen = list.getSelectionModel().getSelectedIndex();
        list.getItems().setAll(marks);
        list.getSelectionModel().select(Math.min(chosen, marks.size() - 1));
    }

    private final class Row extends ListCell<Bookmark> {
        Row() {
            // A long note is then cut, and does not widen the list.
            setPrefWidth(0);
            setGraphicTextGap(10);
            setOnMouseClicked(event -> {
                if (event.getClickCount() == 2 && !isEmpty()) {
                    onChosen(NotesPane.this::goTo);
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Bookmark mark, boolean empty) {
            super.updateItem(mark, empty);
            if (empty || mark == null) {
                setText(null);
                setGraphic(null);
                setTooltip(null);
                return;
            }
            String time = forms.display().time(mark.nanos());
            setGraphic(Controls.label(isRecorded(mark) ? time : time + " (outside the recording)", "muted"));
            setText(ControlCharacters.blanked(mark.note()));
            setTooltip(mark.note().isEmpty() ? null : new Tooltip(mark.note()));
        }
    }
}
