package contrail.views.kit;

import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.StackPane;

/** A scroll bar in whole rows, which the wheel and the arrow keys over a chart pane also move. */
public final class RowScroller extends ScrollBar {
    /** How much further the rows move than the wheel says. */
    private static final double WHEEL_GAIN = 1.5;

    private final double rowHeight;

    public RowScroller(ChartPane pane, double rowHeight) {
        this.rowHeight = rowHeight;
        setOrientation(Orientation.VERTICAL);
        setAccessibleText("Scroll " + pane.getAccessibleText());
        setMax(0);
        visibleProperty().bind(maxProperty().greaterThan(0));
        pane.addEventHandler(ScrollEvent.SCROLL, this::wheel);
        pane.addEventHandler(KeyEvent.KEY_PRESSED, this::key);
    }

    public int firstRow() {
        return (int) Math.round(getValue());
    }

    /** Sets the range, and the size of the thumb. */
    public void fit(int rows, int visibleRows) {
        setMax(Math.max(0, rows - visibleRows));
        setBlockIncrement(Math.max(1, visibleRows));
        setVisibleAmount(getMax() * visibleRows / Math.max(1, rows));
        setValue(Math.min(getValue(), getMax()));
    }

    private void wheel(ScrollEvent event) {
        boolean zooms = event.isShortcutDown() || event.isControlDown();
        if (!zooms) {
            move(-event.getDeltaY() / rowHeight * WHEEL_GAIN);
        }
    }

    private void key(KeyEvent event) {
        double rows = switch (event.getCode()) {
            case UP -> -1;
            case DOWN -> 1;
            case PAGE_UP -> -getBlockIncrement();
            case PAGE_DOWN -> getBlockIncrement();
            default -> 0;
        };
        if (rows != 0) {
            move(rows);
            event.consume();
        }
    }

    private void move(double rows) {
        setValue(Math.clamp(getValue() + rows, 0, getMax()));
    }

    /** The pane with this bar in its right margin, so that its axis lines up with those of charts that do not scroll. */
    public StackPane over(ChartPane pane) {
        StackPane both = new StackPane(pane, this);
        both.setMinSize(0, 0);
        StackPane.setAlignment(this, Pos.CENTER_RIGHT);
        return both;
    }
}
