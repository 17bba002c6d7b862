package contrail.views.pages.timeline;

import contrail.views.focus.Target;
import contrail.views.kit.ChartPane;
import contrail.views.time.TimeAxis;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.input.MouseEvent;

/** Lets the user drag the edge between the names and the lanes. */
final class NameColumn {
    private static final double NARROWEST = 90;

    private final ChartPane pane;
    private final DoubleProperty width = new SimpleDoubleProperty(TimeAxis.GUTTER);

    /** How far the edge lies to the right of the pointer that drags it; NaN if it is not being dragged. */
    private double grip = Double.NaN;

    NameColumn(ChartPane pane) {
        this.pane = pane;
        pane.addEventHandler(MouseEvent.MOUSE_PRESSED, this::press);
        pane.addEventHandler(MouseEvent.MOUSE_DRAGGED, this::drag);
        width.subscribe(wanted -> pane.setGutter(wanted.doubleValue()));
    }

    ReadOnlyDoubleProperty width() {
        return width;
    }

    void resize(double wanted) {
        width.set(Math.max(NARROWEST, TimeAxis.gutterIn(pane.box(), Math.ceil(wanted))));
    }

    private void press(MouseEvent event) {
        boolean isOnEdge = event.isPrimaryButtonDown() && pane.subjectAt(event) instanceof Target.NameEdge;
        grip = isOnEdge ? TimeAxis.gutterIn(pane.box(), width.get()) - x(event) : Double.NaN;
    }

    private void drag(MouseEvent event) {
        if (!Double.isNaN(grip)) {
            resize(x(event) + grip);
        }
    }

    private double x(MouseEvent event) {
        return pane.point(event.getX(), 0).getX();
    }
}
