package contrail.bench;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.views.draw.Palette;
import java.awt.AWTException;
import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.io.IOException;
import java.util.Arrays;

/** Times a launch by what the screen shows, since a window has its title well before its content. */
final class Screen {
    private static final long PATIENCE_NANOS = 60_000_000_000L;

    private final Robot robot = new Robot();

    Screen() throws AWTException {}

    /** Seconds until the middle column of the screen shows the colour of the CPU chart. */
    double untilChart(ProcessBuilder builder) throws IOException, InterruptedException {
        long before = chartPixels();
        long start = System.nanoTime();
        Process window = builder.start();
        try {
            while (chartPixels() <= before) {
                assertThat(window.isAlive() && System.nanoTime() - start < PATIENCE_NANOS)
                        .as("%s shows a chart", builder.command())
                        .isTrue();
                Thread.sleep(20);
            }
            return (System.nanoTime() - start) / 1e9;
        } finally {
            window.destroy();
            window.waitFor();
            Thread.sleep(300);
        }
    }

    private long chartPixels() {
        Dimension size = Toolkit.getDefaultToolkit().getScreenSize();
        return Arrays.stream(robot.createScreenCapture(new Rectangle(size.width / 2, 0, 1, size.height))
                        .getRGB(0, 0, 1, size.height, null, 0, 1))
                .filter(colour -> colour == Palette.LIGHT.user() || colour == Palette.DARK.user())
                .count();
    }
}
