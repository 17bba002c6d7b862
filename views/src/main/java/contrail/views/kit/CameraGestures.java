package contrail.views.kit;

import contrail.views.graph.Camera;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.ZoomEvent;

/** Zooming and panning on a graph. */
public final class CameraGestures {
    /** What one notch of the wheel reports. */
    private static final double NOTCH = 40;

    private static final double WHEEL_ZOOM = 1.2;
    private static final double KEY_ZOOM = 1.25;
    private static final double KEY_STEP = 60;

    private final ChartPane pane;
    private final ObjectProperty<Camera> camera = new SimpleObjectProperty<>(Camera.FIT);
    private Point2D lastPointer = Point2D.ZERO;

    private CameraGestures(ChartPane pane) {
        this.pane = pane;
    }

    /** The wheel and +/- zoom, a drag and the arrows pan, and Home or F fits again. */
    public static ObjectProperty<Camera> install(ChartPane pane) {
        CameraGestures gestures = new CameraGestures(pane);
        pane.addEventHandler(MouseEvent.MOUSE_PRESSED, gestures::press);
        pane.addEventHandler(MouseEvent.MOUSE_DRAGGED, gestures::drag);
        pane.addEventHandler(ScrollEvent.SCROLL, gestures::wheel);
        pane.addEventHandler(ZoomEvent.ZOOM, gestures::pinch);
        pane.addEventHandler(KeyEvent.KEY_PRESSED, gestures::key);
        return gestures.camera;
    }

    private void press(MouseEvent event) {
        lastPointer = pane.point(event.getX(), event.getY());
    }

    private void drag(MouseEvent event) {
        Point2D pointer = pane.point(event.getX(), event.getY());
        camera.set(camera.get().moved(pointer.getX() - lastPointer.getX(), pointer.getY() - lastPointer.getY()));
        lastPointer = pointer;
    }

    private void wheel(ScrollEvent event) {
        Point2D fromCentre = pane.point(event.getX() - pane.getWidth() / 2, event.getY() - pane.getHeight() / 2);
        camera.set(camera.get().zoomed(Math.pow(WHEEL_ZOOM, event.getDeltaY() / NOTCH), fromCentre));
    }

    private void pinch(ZoomEvent event) {
        camera.set(camera.get().zoomed(event.getZoomFactor(), Point2D.ZERO));
    }

    private void key(KeyEvent event) {
        if (event.isAltDown() || event.isShortcutDown()) {
            return;
        }
        Camera before = camera.get();
        Camera after = switch (event.getCode()) {
            case W, PLUS, ADD, EQUALS -> before.zoomed(KEY_ZOOM, Point2D.ZERO);
            case S, MINUS, SUBTRACT -> before.zoomed(1 / KEY_ZOOM, Point2D.ZERO);
            case LEFT, A -> before.moved(KEY_STEP, 0);
            case RIGHT, D -> before.moved(-KEY_STEP, 0);
            case UP -> before.moved(0, KEY_STEP);
            case DOWN -> before.moved(0, -KEY_STEP);
            case HOME, F -> Camera.FIT;
            default -> before;
        };
        if (!after.equals(before)) {
            camera.set(after);
            event.consume();
        }
    }
}
