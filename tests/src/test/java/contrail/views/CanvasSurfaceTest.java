package contrail.views;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Desk;
import contrail.views.draw.CanvasSurface;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.PixelFormat;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;

class CanvasSurfaceTest {
    private static final int STRIP_HEIGHT = 3;

    @Test
    void eachFrameShowsItsOwnStripsWhateverTheirNumberAndWidth() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        Canvas canvas = new Canvas(20, 20);
        Random random = new Random(1);
        for (int frame = 0; frame < 30; frame++) {
            int width = 10 + random.nextInt(2);
            int strips = 1 + random.nextInt(4);
            int[][] colours = new int[strips][];
            for (int strip = 0; strip < strips; strip++) {
                colours[strip] = random.ints((long) width * STRIP_HEIGHT)
                        .map(colour -> colour | 0xff000000)
                        .toArray();
            }
            assertThat(Desk.ask(() -> shown(canvas, width, colours))).isDeepEqualTo(colours);
        }
    }

    private static int[][] shown(Canvas canvas, int width, int[][] strips) {
        canvas.getGraphicsContext2D().clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        CanvasSurface surface = new CanvasSurface(canvas.getGraphicsContext2D());
        for (int strip = 0; strip < strips.length; strip++) {
            surface.pixels(0, strip * STRIP_HEIGHT, width, STRIP_HEIGHT, strips[strip]);
        }
        var screen = canvas.snapshot(null, null).getPixelReader();
        int[][] shown = new int[strips.length][width * STRIP_HEIGHT];
        for (int strip = 0; strip < strips.length; strip++) {
            screen.getPixels(
                    0,
                    strip * STRIP_HEIGHT,
                    width,
                    STRIP_HEIGHT,
                    PixelFormat.getIntArgbInstance(),
                    shown[strip],
                    0,
                    width);
        }
        return shown;
    }
}
