package contrail.views.graph;

import javafx.geometry.Point2D;

/** How a picture that fits its box is enlarged about its middle, and moved. */
public record Camera(double zoom, double dx, double dy) {
    public static final Camera FIT = new Camera(1, 0, 0);

    public Camera moved(double x, double y) {
        return new Camera(zoom, dx + x, dy + y);
    }

    public Camera zoomed(double factor, Point2D fromMiddle) {
        double change = Math.clamp(zoom * factor, 0.5, 20) / zoom;
        return new Camera(
                zoom * change,
                fromMiddle.getX() + (dx - fromMiddle.getX()) * change,
                fromMiddle.getY() + (dy - fromMiddle.getY()) * change);
    }
}
