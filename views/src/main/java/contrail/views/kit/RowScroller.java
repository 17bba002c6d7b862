package contrail.views.kit;

import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;

/** A scroll bar in whole rows, which the wheel and the arrow keys over a chart pane also move. */
final class RowScroller {
    /** How much further the rows move than the wheel says. */
    private static final double WHEEL_GAIN = 1.5;

    private final ScrollBar bar = new ScrollBar();
    private final double rowHeight;

    RowScroller(ChartPane pane, double rowHeight) {
        this.rowHeight = rowHeight;
        bar.setOrientation(Orientation.VERTICAL);
        bar.setAccessibleText("Scroll " + pane.getAccessibleText());
        bar.setMax(0);
        // It keeps its room when it is not needed, so that the chart does not change its width.
        bar.opacityProperty().bind(bar.maxProperty().map(max -> max.doubleValue() > 0 ? 1 : 0));
        pane.addEventHandler(ScrollEvent.SCROLL, this::wheel);
        pane.addEventHandler(KeyEvent.KEY_PRESSED, this::key);
    }

    ScrollBar bar() {
        return bar;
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
            case PAGE_UP -> -bar.getBlockIncrement();
            case PAGE_DOWN -> bar.getBlockIncrement();
            default -> 0;
        };
        if (rows != 0) {
            move(rows);
            event.consume();
        }
    }

    private void move(double rows) {
        bar.setValue(Math.clamp(bar.getValue() + rows, 0, bar.getMax()));
    }
}
