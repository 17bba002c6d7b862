package contrail.views.kit;

import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** Tells where to show a context menu that was asked for with the pointer, the Menu key or Shift+F10. */
public final class MenuRequests {
    private static final KeyCombination SHIFT_F10 = new KeyCodeCombination(KeyCode.F10, KeyCombination.SHIFT_DOWN);
    private static final double FROM_ROW_START = 40;

    private MenuRequests() {}

    /** Not every system turns these keys into a request for the menu. */
    public static boolean isMenuKey(KeyEvent event) {
        return event.getCode() == KeyCode.CONTEXT_MENU || SHIFT_F10.match(event);
    }

    /** The action gets a point on the screen: the pointer, or after a key a point under the selected row. */
    public static void onRows(TableView<?> table, Consumer<Point2D> action) {
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (isMenuKey(event)) {
                action.accept(underSelectedRow(table));
                event.consume();
            }
        });
        table.addEventFilter(ContextMenuEvent.CONTEXT_MENU_REQUESTED, event -> {
            if (!event.isKeyboardTrigger()) {
                action.accept(new Point2D(event.getScreenX(), event.getScreenY()));
            }
            event.consume();
        });
    }

    private static Point2D underSelectedRow(TableView<?> table) {
        Node row = table.lookupAll(".table-row-cell").stream()
                .filter(node -> node.isVisible() && ((TableRow<?>) node).isSelected())
                .findFirst()
                .orElse(table);
        return row.localToScreen(
                FROM_ROW_START, row.equals(table) ? 0 : row.getLayoutBounds().getHeight());
    }
}
