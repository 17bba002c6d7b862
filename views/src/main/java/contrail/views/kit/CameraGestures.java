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
    private CameraGestures() {}

    /** The wheel and +/- zoom, a drag and the arrows pan, and Home or F fits again. */
    public static ObjectProperty<Camera> install(ChartPane pane) {
        ObjectProperty<Camera> camera = new SimpleObjectProperty<>(Camera.FIT);
        Point2D[] last = {Point2D.ZERO};
        pane.addEventHandler(MouseEvent.MOUSE_PRESSED, event -> last[0] = pane.point(event.getX(), event.getY()));
        pane.addEventHandler(MouseEvent.MOUSE_DRAGGED, event -> {
            Point2D now = pane.point(event.getX(), event.getY());
            camera.set(camera.get().moved(now.getX() - last[0].getX(), now.getY() - last[0].getY()));
            last[0] = now;
        });
        pane.addEventHandler(
                ScrollEvent.SCROLL,
                event -> camera.set(camera.get()
                        .zoomed(
                                Math.pow(1.2, event.getDeltaY() / 40),
                                pane.point(event.getX() - pane.getWidth() / 2, event.getY() - pane.getHeight() / 2))));
        pane.addEventHandler(
                ZoomEvent.ZOOM, event -> camera.set(camera.get().zoomed(event.getZoomFactor(), Point2D.ZERO)));
        pane.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            Camera now = camera.get();
            camera.set(
                    event.isAltDown() || event.isShortcutDown()
                            ? now
                            : switch (event.getCode()) {
                                case W, PLUS, ADD, EQUALS -> now.zoomed(1.25, Point2D.ZERO);
                                case S, MINUS, SUBTRACT -> now.zoomed(0.8, Point2D.ZERO);
                                case LEFT, A -> now.moved(60, 0);
                                case RIGHT, D -> now.moved(-60, 0);
                                case UP -> now.moved(0, 60);
                                case DOWN -> now.moved(0, -60);
                                case HOME, F -> Camera.FIT;
                                default -> now;
                            });
            if (!camera.get().equals(now)) {
                event.consume();
            }
        });
        return camera;
    }
}
