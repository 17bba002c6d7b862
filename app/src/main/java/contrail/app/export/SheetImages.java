package contrail.app.export;

import contrail.views.draw.ImageSurface;
import contrail.views.export.Sheet;
import java.awt.image.BufferedImage;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Draws a sheet as an image of the toolkit. For any thread. */
final class SheetImages {
    private SheetImages() {}

    static Image render(Sheet sheet) {
        BufferedImage drawn = ImageSurface.render(sheet.drawing(), 1);
        int width = drawn.getWidth();
        int height = drawn.getHeight();
        int[] pixels = drawn.getRGB(0, 0, width, height, null, 0, width);
        WritableImage image = new WritableImage(width, height);
        image.getPixelWriter().setPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        return image;
    }
}
