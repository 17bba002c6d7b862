package contrail.views.pages.flame;

import contrail.icons.Icon;
import contrail.model.data.text.Names;
import contrail.views.draw.DisplayOptions;
import java.util.function.IntConsumer;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The name of a node in a tree table: indented, and with the arrow that opens it. */
final class TreeNameCell extends TableCell<TreeRows.Row, TreeRows.Row> {
    private static final PseudoClass FOUND = PseudoClass.getPseudoClass("found");
    private static final double INDENT = 9;

    /** Indenting never takes more than this share of the column. */
    private static final double DEEPEST = 0.45;

    private final TreeRows rows;
    private final ObservableValue<DisplayOptions> display;
    private final ObservableValue<String> search;
    private final Node arrow = Icon.NEXT.node();
    private final HBox handle = new HBox(arrow);
    private final Tooltip fullName = new Tooltip();
    private final InvalidationListener indenter = _ -> indent();

    TreeNameCell(
            TreeRows rows,
            ObservableValue<DisplayOptions> display,
            ObservableValue<String> search,
            IntConsumer toggle) {
        this.rows = rows;
        this.display = display;
        this.search = search;
        getStyleClass().add("tree-name");
        handle.setAlignment(Pos.CENTER_LEFT);
        rows.leastIndentInSight().addListener(new WeakInvalidationListener(indenter));
        widthProperty().addListener(indenter);
        handle.setOnMouseClicked(event -> {
            toggle.accept(getIndex());
            event.consume();
        });
    }

    @Override
    protected void updateItem(TreeRows.@Nullable Row row, boolean empty) {
        super.updateItem(row, empty);
        if (empty || row == null) {
            setText(null);
            setGraphic(null);
            setTooltip(null);
            return;
        }
        String name = row.node().name();
        String shortName = name.contains(" ") ? name : Names.simpleMethod(name);
        setText(display.getValue().text().shown(shortName));
        pseudoClassStateChanged(FOUND, !search.getValue().isEmpty() && Names.contains(name, search.getValue()));
        arrow.setVisible(!row.node().children().isEmpty());
        arrow.setRotate(rows.isOpen(getIndex()) ? 90 : 0);
        indent();
        setGraphic(handle);
        fullName.setText(display.getValue().text().shown(name));
        setTooltip(fullName);
    }

    private void indent() {
        if (getItem() instanceof TreeRows.Row row) {
            int steps = Math.max(0, row.indent() - rows.leastIndentInSight().get());
            handle.setPadding(new Insets(0, 0, 0, Math.min(steps * INDENT, getWidth() * DEEPEST)));
        }
    }
}
