package contrail.views.kit;

import contrail.model.TimeRange;
import contrail.views.focus.Target;
import contrail.views.selection.Selection;
import contrail.views.time.TimeAxis;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import javafx.geometry.Point2D;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.ZoomEvent;

/** Zooming, panning and selecting on a chart whose x is time. */
public final class TimeGestures {
    private enum Drag {
        NONE,
        SELECT,
        PAN,
        /** Draws the view's range anew on the strip of the whole recording. */
        BRUSH,
        /** Moves the view's range along that strip. */
        MOVE_BRUSH
    }

    private final ChartPane pane;
    private final Selection selection;
    private final BiConsumer<Double, Double> onSelectRows;
    private Drag drag = Drag.NONE;
    private Point2D pressed = Point2D.ZERO;
    private TimeRange pressedView;
    private double pointerX = Double.NaN;

    private TimeGestures(ChartPane pane, Selection selection, BiConsumer<Double, Double> onSelectRows) {
        this.pane = pane;
        this.selection = selection;
        this.onSelectRows = onSelectRows;
        pressedView = selection.view().get();
    }

    /** The callback gets the two y of a finished selecting drag. */
    public static void install(ChartPane pane, Selection selection, BiConsumer<Double, Double> onSelectRows) {
        TimeGestures gestures = new TimeGestures(pane, selection, onSelectRows);
        pane.getProperties().put(TimeGestures.class, gestures);
        pane.showCrosshair();
        pane.addEventHandler(MouseEvent.MOUSE_PRESSED, gestures::press);
        pane.addEventHandler(MouseEvent.MOUSE_DRAGGED, gestures::drag);
        pane.addEventHandler(MouseEvent.MOUSE_RELEASED, gestures::release);
        pane.addEventHandler(
                MouseEvent.MOUSE_MOVED,
                event -> gestures.pointerX = pane.point(event.getX(), 0).getX());
        pane.addEventHandler(MouseEvent.MOUSE_EXITED, _ -> gestures.pointerX = Double.NaN);
        pane.addEventHandler(ScrollEvent.SCROLL, gestures::scroll);
        pane.addEventHandler(
                ZoomEvent.ZOOM,
                event -> gestures.zoom(
                        event.getZoomFactor(), pane.point(event.getX(), 0).getX()));
        pane.addEventHandler(KeyEvent.KEY_PRESSED, gestures::key);
    }

    /** The time at which a menu was asked for. Empty if the chart has no time there, or the keyboard asked. */
    public static OptionalLong timeAt(ChartPane pane, ContextMenuEvent event) {
        if (event.isKeyboardTrigger()
                || !(pane.getProperties().get(TimeGestures.class) instanceof TimeGestures gestures)) {
            return OptionalLong.empty();
        }
        double x = pane.sceneToLocal(event.getSceneX(), event.getSceneY()).getX();
        return OptionalLong.of(gestures.selection
                .view()
                .get()
                .clamp(gestures.nanosAt(pane.point(x, 0).getX())));
    }

    private void press(MouseEvent event) {
        pressed = pane.point(event.getX(), event.getY());
        pressedView = selection.view().get();
        if (event.isMiddleButtonDown() || (event.isPrimaryButtonDown() && event.isShiftDown())) {
            drag = Drag.PAN;
        } else if (!event.isPrimaryButtonDown()
                || pressed.getX() < axis(pressedView).left()) {
            drag = Drag.NONE;
        } else if (pane.subjectAt(event) instanceof Target.Strip) {
            boolean onBrush = !pressedView.equals(span())
                    && pressedView.contains(axis(span()).nanos(pressed.getX()));
            drag = onBrush ? Drag.MOVE_BRUSH : Drag.BRUSH;
        } else {
            drag = Drag.SELECT;
        }
    }

    private void drag(MouseEvent event) {
        double x = pane.point(event.getX(), 0).getX();
        if (Math.abs(x - pressed.getX()) < 3 && event.isStillSincePress()) {
            return;
        }
        TimeAxis axis = axis(drag == Drag.BRUSH || drag == Drag.MOVE_BRUSH ? span() : pressedView);
        long from = axis.nanos(pressed.getX());
        long to = axis.nanos(x);
        switch (drag) {
            case PAN -> selection.show(pressedView.shifted(from - to));
            case MOVE_BRUSH -> selection.show(pressedView.shifted(to - from));
            case BRUSH -> selection.show(TimeRange.between(span().clamp(from), span().clamp(to)));
            case SELECT -> selection.dragged().set(TimeRange.between(pressedView.clamp(from), pressedView.clamp(to)));
            case NONE -> {}
        }
    }

    private void release(MouseEvent event) {
        TimeRange range = selection.dragged().get();
        if (drag == Drag.SELECT && !range.equals(TimeRange.ALWAYS)) {
            selection.select(selection.scope().get().with(range));
            onSelectRows.accept(pressed.getY(), pane.point(0, event.getY()).getY());
            selection.dragged().set(TimeRange.ALWAYS);
        }
        drag = Drag.NONE;
    }

    private void scroll(ScrollEvent event) {
        if (event.isShortcutDown() || event.isControlDown()) {
            zoom(
                    Math.pow(1.3, event.getDeltaY() / 40),
                    pane.point(event.getX(), 0).getX());
        } else if (event.getDeltaX() != 0) {
            selection.pan(-event.getDeltaX() / axis(span()).pixels());
        }
    }

    private void key(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        switch (event.getCode()) {
            case W, PLUS, ADD, EQUALS -> zoom(1.5, pointerX);
            case S, MINUS, SUBTRACT -> zoom(1 / 1.5, pointerX);
            case A, LEFT -> selection.pan(-0.15);
            case D, RIGHT -> selection.pan(0.15);
            case F -> selection.fit();
            case HOME -> selection.showAll();
            case N -> selection.askForNote(nanosAt(pointerX));
            case M -> selection.toggleBookmark(nanosAt(pointerX));
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void zoom(double factor, double x) {
        selection.zoom(factor, selection.view().get().clamp(nanosAt(x)));
    }

    /** The x is NaN while the pointer is outside the pane. */
    private long nanosAt(double x) {
        return Double.isNaN(x)
                ? selection.anchorNanos()
                : axis(selection.view().get()).nanos(x);
    }

    private TimeAxis axis(TimeRange view) {
        return pane.timeAxis(view);
    }

    private TimeRange span() {
        return selection.recording().extent();
    }
}
