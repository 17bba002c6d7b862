package contrail.views.pages.query;

import contrail.model.export.sql.QueryExamples;
import contrail.views.kit.Controls;
import contrail.views.kit.QueryHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;

/** The text of the query. The keys that belong to typing stay in it, and do not reach the window's shortcuts. */
final class QueryEditor {
    private static final Set<KeyCode> MOVING_KEYS = Set.of(
            KeyCode.LEFT,
            KeyCode.RIGHT,
            KeyCode.UP,
            KeyCode.DOWN,
            KeyCode.HOME,
            KeyCode.END,
            KeyCode.INSERT,
            KeyCode.DELETE,
            KeyCode.BACK_SPACE);
    private static final Set<KeyCode> EDITING_LETTERS =
            Set.of(KeyCode.A, KeyCode.C, KeyCode.V, KeyCode.X, KeyCode.Y, KeyCode.Z);
    private static final int LONGEST_LABEL = 90;

    private final CodeArea text = Controls.styled(new CodeArea(), "query-editor");
    private final Completion completion = new Completion(text);
    private final StackPane root = new StackPane(new VirtualizedScrollPane<>(text));

    QueryEditor() {
        text.setId("query-editor");
        text.setAccessibleText("Query");
        text.setAccessibleRole(AccessibleRole.TEXT_AREA);
        text.setWrapText(true);
        text.setPlaceholder(Controls.label("SELECT * FROM stalls", "muted", "code"), Pos.TOP_LEFT);
        text.plainTextChanges().subscribe(_ -> text.setStyleSpans(0, SqlColours.of(text.getText())));
        root.setMinSize(0, 48);

        root.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isControlDown()) {
                text.requestFocusTraversal(event.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
                event.consume();
            }
        });
        // The text area has had its turn by the time that a key reaches its parent.
        root.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (belongsToTyping(event)) {
                event.consume();
            }
        });
    }

    Node root() {
        return root;
    }

    String text() {
        return text.getText();
    }

    ObservableValue<Boolean> isBlank() {
        return Bindings.createBooleanBinding(() -> text.getText().isBlank(), text.textProperty());
    }

    void completeFrom(Schema schema) {
        completion.use(schema);
    }

    /** The timer that blinks the caret holds the editor until then. */
    void dispose() {
        text.dispose();
    }

    void takeKeyboard() {
        text.requestFocus();
    }

    /** Undo brings the old text back. */
    void replace(String query) {
        text.replaceText(0, text.getLength(), query.strip());
        text.moveTo(0);
        text.requestFocus();
    }

    /** Puts a name at the caret, apart from the word before it. */
    void insert(String name) {
        int caret = text.getSelection().getStart();
        char before = caret == 0 ? ' ' : text().charAt(caret - 1);
        boolean needsSpace = !Character.isWhitespace(before) && before != '(' && before != '.';
        text.replaceSelection(needsSpace ? " " + name : name);
        text.requestFocus();
    }

    void select(ErrorPlace place) {
        text.requestFocus();
        text.selectRange(place.start(), place.end());
    }

    private static boolean belongsToTyping(KeyEvent event) {
        boolean isCommand = event.isControlDown() || event.isMetaDown() || event.isAltDown();
        // Windows reports AltGr, with which many keyboards type brackets, as Ctrl with Alt.
        boolean isAltGraph = event.isControlDown() && event.isAltDown();
        boolean edits = EDITING_LETTERS.contains(event.getCode()) && !event.isShiftDown();
        return !isCommand || isAltGraph || edits || MOVING_KEYS.contains(event.getCode());
    }

    /** The action is given the chosen query. */
    static MenuButton examples(Consumer<String> action) {
        MenuButton menu = menu("Examples", "query-examples");
        QueryExamples.all()
                .forEach(example ->
                        menu.getItems().add(Controls.item(example.title(), () -> action.accept(example.sql()))));
        return menu;
    }

    /** A menu that fills the editor with an earlier query. */
    MenuButton history(QueryHistory history) {
        MenuButton menu = menu("History", "query-history");
        // A menu without items would not open.
        menu.getItems().add(new MenuItem());
        menu.setOnShowing(_ -> menu.getItems().setAll(historyItems(history)));
        return menu;
    }

    private List<MenuItem> historyItems(QueryHistory history) {
        List<MenuItem> items = new ArrayList<>();
        history.queries().forEach(query -> items.add(Controls.item(inOneLine(query), () -> replace(query))));
        if (items.isEmpty()) {
            MenuItem none = new MenuItem("No query has been run yet");
            none.setDisable(true);
            return List.of(none);
        }
        items.add(new SeparatorMenuItem());
        items.add(Controls.item("Clear the History", history::clear));
        return items;
    }

    /** Queries often differ only near their end, so it is the middle that is left out. */
    private static String inOneLine(String query) {
        String line = query.replaceAll("\\s+", " ");
        if (line.length() <= LONGEST_LABEL) {
            return line;
        }
        return line.substring(0, LONGEST_LABEL / 2) + " … " + line.substring(line.length() - LONGEST_LABEL / 2);
    }

    private static MenuButton menu(String text, String id) {
        MenuButton menu = Controls.styled(new MenuButton(text), "flat");
        menu.setId(id);
        menu.setMinWidth(Region.USE_PREF_SIZE);
        return menu;
    }
}
