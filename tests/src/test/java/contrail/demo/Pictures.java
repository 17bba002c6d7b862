package contrail.demo;

import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.fixtures.Desk;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.model.threads.stalls.Ownership;
import contrail.views.focus.Focus;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import contrail.views.selection.Selection;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javax.imageio.ImageIO;

/** Takes the manual's pictures of the real workbench on the sample and on golden files. Run it with {@code tests/run pictures}. */
final class Pictures {
    private Pictures() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        try (Desk desk = new Desk(Files.createTempDirectory(Path.of("tests/target"), "settings"), 1360, 780)) {
            desk.interact(() -> desk.workbench().loader().openSample());
            desk.settle();
            Recording shop = desk.selection().recording();
            Ownership ownership = Ownership.of(shop);
            int wait = IntStream.range(0, ownership.table().size())
                    .filter(row -> ownership.monitorOf(row).label().equals("Ledger"))
                    .boxed()
                    .max(Comparator.comparingLong(ownership.table()::duration))
                    .orElseThrow();
            Scope spike = Scope.of(shop)
                    .with(new TimeRange(
                            shop.span().startNanos() + 6_700_000_000L,
                            shop.span().startNanos() + 8_900_000_000L));
            take(
                    desk,
                    Page.TIMELINE,
                    new Focus.Event(new EventRef(ownership.table(), wait)),
                    folder.resolve("timeline.png"));
            Selection selection = desk.selection();
            desk.interact(() -> selection.select(spike));
            take(desk, Page.FLAME, Focus.none(), folder.resolve("flame.png"));
            desk.interact(selection::clear);
            take(desk, "modules", Focus.none(), folder.resolve("modules.png"));
            openAlone(desk, "openj9/shop-pool.jfr.xz");
            take(desk, Page.BLOCKING, Focus.none(), folder.resolve("openj9.png"));
            openAlone(desk, "logs/case.tar.xz");
            take(desk, "overview", Focus.none(), folder.resolve("bundle.png"));
        }
        System.exit(0);
    }

    private static void openAlone(Desk desk, String goldenFile) {
        Recordings recordings = desk.workbench().recordings();
        desk.interact(() -> List.copyOf(recordings.all()).forEach(recordings::close));
        desk.drop(Path.of("tests/golden").resolve(goldenFile));
    }

    private static void take(Desk desk, String page, Focus focus, Path file) throws IOException {
        OpenRecording open = Desk.ask(() -> desk.workbench().editors().current().orElseThrow());
        desk.interact(() -> {
            desk.workbench().editors().show(open, Pages.withId(page));
            open.selection().focus().set(focus);
        });
        desk.settle();
        desk.sleep(600);
        Image shot = Desk.ask(() -> desk.workbench().stage().getScene().snapshot(null));
        int width = (int) shot.getWidth();
        int height = (int) shot.getHeight();
        int[] pixels = new int[width * height];
        shot.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height, pixels, 0, width);
        ImageIO.write(image, "png", file.toFile());
    }
}
