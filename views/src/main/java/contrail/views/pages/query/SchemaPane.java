package contrail.views.pages.query;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Trees;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** The tree of tables and columns beside the editor. */
final class SchemaPane extends View {
    private static final Schema.Entry EVENTS =
            new Schema.Entry("Recorded events", "", "A table for each type of event", List.of());

    private final TreeView<Schema.Entry> tree = Controls.styled(new TreeView<>(), "elided", "schema");
    private final TextField filter = Controls.search("Filter tables and columns");
    private final Label meaning = Controls.wrapped("", "muted", "small", "schema-meaning");
    private final Background.Latest describing = job("");
    private final QueryEditor editor;
    private Schema schema = Schema.EMPTY;

    SchemaPane(ViewContext context, QueryEditor editor) {
        super(context);
        this.editor = editor;
        tree.setId("schema");
        tree.setAccessibleText("Tables and columns");
        tree.setShowRoot(false);
        tree.setCellFactory(_ -> new EntryCell());
        tree.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                insertSelected();
            }
        });
        meaning.setMaxWidth(Double.MAX_VALUE);
        meaning.textProperty()
                .bind(tree.getSelectionModel()
                        .selectedItemProperty()
                        .map(item -> describe(item.getValue()))
                        .orElse("Double-click a name to insert it."));
        filter.setId("schema-filter");
        filter.textProperty().subscribe((_, _) -> tree.setRoot(items()));
        HBox.setHgrow(filter, Priority.ALWAYS);
        root().setTop(Controls.bar(filter));
        root().setCenter(tree);
        root().setBottom(meaning);
        follow(this::describeTables);
    }

    private void describeTables() {
        Scope whole = Scope.of(context().recording());
        TextOptions options = context().text();
        describing.start(() -> Schema.of(QueryResult.tablesOf(whole, options)), described -> {
            if (!described.equals(schema)) {
                schema = described;
                editor.completeFrom(described);
                Trees.replaceRoot(tree, items(), Schema.Entry::name);
            }
        });
    }

    private TreeItem<Schema.Entry> items() {
        String text = filter.getText().strip();
        Schema shown = schema.matching(text);
        TreeItem<Schema.Entry> top = new TreeItem<>(EVENTS);
        shown.derived().forEach(table -> top.getChildren().add(item(table, text)));
        if (!shown.events().isEmpty()) {
            TreeItem<Schema.Entry> events = new TreeItem<>(EVENTS);
            shown.events().forEach(table -> events.getChildren().add(item(table, text)));
            events.setExpanded(true);
            top.getChildren().add(events);
        }
        return top;
    }

    /** A table that is listed only for its columns is open. */
    private static TreeItem<Schema.Entry> item(Schema.Entry table, String filterText) {
        TreeItem<Schema.Entry> item = new TreeItem<>(table);
        table.columns().forEach(column -> item.getChildren().add(new TreeItem<>(column)));
        item.setExpanded(!table.mentions(filterText.toLowerCase(Locale.ROOT)));
        return item;
    }

    private void insertSelected() {
        TreeItem<Schema.Entry> selected = tree.getSelectionModel().getSelectedItem();
        if (selected != null && !selected.getValue().equals(EVENTS)) {
            editor.insert(selected.getValue().quoted());
        }
    }

    private String describe(Schema.Entry entry) {
        String type = entry.type().isEmpty() ? "" : " (" + entry.type() + ")";
        return context().text().shown(entry.name() + type + ": " + entry.meaning());
    }

    /** The name, and after it in grey a column's type. */
    private final class EntryCell extends TreeCell<Schema.Entry> {
        private final Label name = Controls.label("");
        private final Label type = Controls.label("", "muted", "small");
        private final HBox content = Controls.styled(new HBox(name, type), "row");
        private final Tooltip tooltip = new Tooltip();

        EntryCell() {
            // A double click would otherwise open or close the table too.
            addEventFilter(MouseEvent.MOUSE_PRESSED, this::holdBackDoubleClick);
            addEventFilter(MouseEvent.MOUSE_RELEASED, this::holdBackDoubleClick);
            setOnMouseClicked(event -> {
                if (isDoubleClickOnName(event)) {
                    insertSelected();
                }
            });
        }

        @Override
        protected void updateItem(Schema.@Nullable Entry entry, boolean empty) {
            super.updateItem(entry, empty);
            if (empty || entry == null) {
                setGraphic(null);
                setTooltip(null);
                return;
            }
            name.setText(entry.name());
            type.setText(entry.type());
            tooltip.setText(describe(entry));
            setAccessibleText(describe(entry));
            setGraphic(content);
            setTooltip(tooltip);
        }

        private void holdBackDoubleClick(MouseEvent event) {
            if (isDoubleClickOnName(event)) {
                event.consume();
            }
        }

        private boolean isDoubleClickOnName(MouseEvent event) {
            return event.getClickCount() == 2
                    && !isEmpty()
                    && !EVENTS.equals(getItem())
                    && event.getX() >= content.getLayoutX();
        }
    }
}
