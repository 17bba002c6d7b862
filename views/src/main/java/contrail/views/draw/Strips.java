package contrail.views.draw;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.Image;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/**
 * The images that a canvas draws its strips from, used again by each frame. JavaFX keeps the texture of a dropped image
 * through several collections, so new images for every frame would fill the heap and make the collector pause.
 */
final class Strips {
    private final List<Strip> strips = new ArrayList<>();

    private Strips() {}

    static Strips of(Canvas canvas) {
        return (Strips) canvas.getProperties().computeIfAbsent(Strips.class, _ -> new Strips());
    }

    /** The image for the frame's strip of this index, which is at most one past the highest so far. */
    Image image(int index, int columns, int rows, int[] colours) {
        if (index == strips.size()) {
            strips.add(Strip.of(columns, rows));
        } else if (!strips.get(index).measures(columns, rows)) {
            strips.set(index, Strip.of(columns, rows));
        }
        Strip strip = strips.get(index);
        strip.pixels.updateBuffer(pixels -> {
            pixels.getBuffer().put(0, colours);
            return null;
        });
        return strip.image;
    }

    private record Strip(PixelBuffer<IntBuffer> pixels, Image image) {
        static Strip of(int columns, int rows) {
            PixelBuffer<IntBuffer> pixels = new PixelBuffer<>(
                    columns, rows, IntBuffer.allocate(columns * rows), PixelFormat.getIntArgbPreInstance());
            return new Strip(pixels, new WritableImage(pixels));
        }

        boolean measures(int columns, int rows) {
            return pixels.getWidth() == columns && pixels.getHeight() == rows;
        }
    }
}
