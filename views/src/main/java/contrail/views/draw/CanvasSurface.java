package contrail.views.draw;

import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import org.jspecify.annotations.Nullable;

/** The screen, for one frame. Use it on the FX thread. */
public final class CanvasSurface implements Surface {
    /** Sizes are rounded to quarters, so that zooming a graph does not make a font for every frame. */
    private record FontKey(double size, boolean bold) {
        Font load() {
            return Font.font("Roboto", bold ? FontWeight.BOLD : FontWeight.NORMAL, size);
        }
    }

    private record Strip(PixelBuffer<IntBuffer> pixels, Image image) {}

    private static final Map<FontKey, Font> FONTS = new HashMap<>();

    private final GraphicsContext canvas;
    private int stripsDrawn;

    /** The colour that the canvas fills with, if it is known. Setting one costs nearly as much as a thin bar. */
    private @Nullable Integer fill;

    public CanvasSurface(GraphicsContext canvas) {
        this.canvas = canvas;
        canvas.setImageSmoothing(false);
        canvas.setLineCap(StrokeLineCap.BUTT);
        canvas.setLineJoin(StrokeLineJoin.ROUND);
    }

    @Override
    public void rectangle(double x, double y, double width, double height, double radius, int colour) {
        fillWith(colour);
        if (radius == 0) {
            canvas.fillRect(x, y, width, height);
        } else {
            canvas.fillRoundRect(x, y, width, height, 2 * radius, 2 * radius);
        }
    }

    @Override
    public void line(double[] points, double width, boolean dashed, int colour) {
        canvas.setStroke(colour(colour));
        canvas.setLineWidth(width);
        canvas.setLineDashes(dashed ? new double[] {6, 4} : new double[0]);
        trace(points);
        canvas.stroke();
    }

    @Override
    public void polygon(double[] points, int colour) {
        fillWith(colour);
        trace(points);
        canvas.fill();
    }

    @Override
    public void text(String text, double x, double baseline, double size, boolean bold, int colour) {
        canvas.setFont(FONTS.computeIfAbsent(new FontKey(Math.round(size * 4) / 4.0, bold), FontKey::load));
        fillWith(colour);
        canvas.fillText(text, x, baseline);
    }

    @Override
    public void pixels(double x, double y, int columns, int rows, int[] colours) {
        Strip strip = nextStrip(columns, rows);
        strip.pixels.updateBuffer(pixels -> {
            pixels.getBuffer().put(0, colours);
            return null;
        });
        canvas.drawImage(strip.image, x, y);
    }

    @Override
    public void clip(double x, double y, double width, double height) {
        canvas.save();
        canvas.beginPath();
        canvas.rect(x, y, width, height);
        canvas.clip();
    }

    @Override
    public void unclip() {
        canvas.restore();
        fill = null;
    }

    public static Color colour(int argb) {
        return Color.rgb(argb >> 16 & 0xFF, argb >> 8 & 0xFF, argb & 0xFF, (argb >>> 24) / 255.0);
    }

    private void fillWith(int colour) {
        if (fill == null || fill != colour) {
            canvas.setFill(colour(colour));
            fill = colour;
        }
    }

    private void trace(double[] points) {
        canvas.beginPath();
        canvas.moveTo(points[0], points[1]);
        for (int i = 2; i < points.length; i += 2) {
            canvas.lineTo(points[i], points[i + 1]);
        }
    }

    /**
     * The canvas keeps its images, and each frame uses them again. JavaFX keeps the texture of a dropped image through
     * several collections, so new images for every frame would fill the heap and make the collector pause.
     */
    private Strip nextStrip(int columns, int rows) {
        Map<Object, Object> kept = canvas.getCanvas().getProperties();
        String key = "strip " + stripsDrawn++;
        if (kept.get(key) instanceof Strip old && old.pixels.getWidth() == columns && old.pixels.getHeight() == rows) {
            return old;
        }
        PixelBuffer<IntBuffer> pixels = new PixelBuffer<>(
                columns, rows, IntBuffer.allocate(columns * rows), PixelFormat.getIntArgbPreInstance());
        Strip strip = new Strip(pixels, new WritableImage(pixels));
        kept.put(key, strip);
        return strip;
    }
}
