package contrail.views.draw;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.util.Map;

/** An image in memory, which needs no display. */
public final class ImageSurface implements Surface {
    private final Graphics2D graphics;

    private ImageSurface(Graphics2D graphics) {
        this.graphics = graphics;
    }

    public static BufferedImage render(Drawing drawing, int scale) {
        BufferedImage image = new BufferedImage(
                (int) (drawing.bounds().width() * scale),
                (int) (drawing.bounds().height() * scale),
                BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHints(Map.of(
                RenderingHints.KEY_ANTIALIASING,
                RenderingHints.VALUE_ANTIALIAS_ON,
                RenderingHints.KEY_FRACTIONALMETRICS,
                RenderingHints.VALUE_FRACTIONALMETRICS_ON,
                RenderingHints.KEY_STROKE_CONTROL,
                RenderingHints.VALUE_STROKE_PURE));
        graphics.scale(scale, scale);
        drawing.play(new ImageSurface(graphics));
        graphics.dispose();
        return image;
    }

    @Override
    public void rectangle(double x, double y, double width, double height, double radius, int colour) {
        graphics.setColor(new Color(colour, true));
        graphics.fill(
                radius == 0
                        ? new Rectangle2D.Double(x, y, width, height)
                        : new RoundRectangle2D.Double(x, y, width, height, 2 * radius, 2 * radius));
    }

    @Override
    public void line(double[] points, double width, boolean dashed, int colour) {
        graphics.setColor(new Color(colour, true));
        graphics.setStroke(new BasicStroke(
                (float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashed ? new float[] {6, 4} : null, 0));
        graphics.draw(path(points));
    }

    @Override
    public void polygon(double[] points, int colour) {
        graphics.setColor(new Color(colour, true));
        graphics.fill(path(points));
    }

    @Override
    public void text(String text, double x, double baseline, double size, boolean bold, int colour) {
        graphics.setColor(new Color(colour, true));
        graphics.setFont(Typeface.font(text, size, bold));
        graphics.drawString(text, (float) x, (float) baseline);
    }

    @Override
    public void pixels(double x, double y, int columns, int rows, int[] colours) {
        BufferedImage strip = new BufferedImage(columns, rows, BufferedImage.TYPE_INT_ARGB);
        strip.getRaster().setDataElements(0, 0, columns, rows, colours);
        graphics.drawImage(strip, AffineTransform.getTranslateInstance(x, y), null);
    }

    @Override
    public void clip(double x, double y, double width, double height) {
        graphics.setClip(new Rectangle2D.Double(x, y, width, height));
    }

    @Override
    public void unclip() {
        graphics.setClip(null);
    }

    private static Path2D path(double[] points) {
        Path2D path = new Path2D.Double();
        path.moveTo(points[0], points[1]);
        for (int i = 2; i < points.length; i += 2) {
            path.lineTo(points[i], points[i + 1]);
        }
        return path;
    }
}
