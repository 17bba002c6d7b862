package contrail.demo;

import contrail.app.recordings.OpenRecording;
import contrail.app.shell.Appearance;
import contrail.fixtures.Desk;
import contrail.fixtures.Incident;
import contrail.fixtures.JstackSeries;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.Stalls;
import contrail.model.topics.calls.MethodTimes;
import contrail.views.focus.Focus;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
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

/** Takes the manual's pictures of the real workbench on the sample. Run it with {@code tests/run pictures}. */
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
            take(desk, Pages.withId("overview"), Focus.none(), folder);
            take(desk, Pages.withId("timeline"), new Focus.Event(new EventRef(ownership.table(), wait)), folder);
            take(
                    desk,
                    Pages.withId("blocking"),
                    new Focus.Stall(Stalls.of(Scope.of(shop)).all().getFirst().id()),
                    folder);
            take(desk, Pages.withId("modules"), new Focus.Module("java.sql"), folder);
            desk.interact(() -> desk.workbench()
                    .editors()
                    .current()
                    .orElseThrow()
                    .selection()
                    .select(spike));
            take(desk, Pages.withId("cpu"), Focus.none(), folder);
            take(desk, Pages.withId("flame"), Focus.none(), folder);
            Recording trace = desk.workbench().recordings().all().get(1).recording();
            desk.interact(() -> {
                desk.workbench().appearance().setTheme(Appearance.Theme.DARK);
                desk.workbench()
                        .recordings()
                        .close(desk.workbench().editors().current().orElseThrow());
            });
            MethodTimes slowest = MethodTimes.of(Scope.of(trace)).getFirst();
            take(
                    desk,
                    Pages.withId("timeline"),
                    new Focus.Event(new EventRef(slowest.table(), slowest.slowestRow())),
                    folder);
            take(desk, Pages.withId("calls"), Focus.none(), folder);
            take(desk, Pages.withId("io"), Focus.none(), folder);
            desk.interact(() -> {
                desk.workbench().appearance().setTheme(Appearance.Theme.LIGHT);
                desk.workbench()
                        .recordings()
                        .close(desk.workbench().editors().current().orElseThrow());
            });
            desk.drop(JstackSeries.freeze().write(Files.createTempDirectory(Path.of("tests/target"), "dumps")));
            int refresher = Incident.thread(desk.selection().recording(), "refresher");
            take(desk, Pages.withId("dumps"), new Focus.Dumped(11, List.of(refresher)), folder);
        }
        System.exit(0);
    }

    private static void take(Desk desk, Page page, Focus focus, Path folder) throws IOException {
        OpenRecording open = desk.workbench().recordings().all().getFirst();
        desk.interact(() -> {
            desk.workbench().editors().show(open, page);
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
        ImageIO.write(
                image,
                "png",
                folder.resolve((open.workspace().logs().isEmpty() ? "" : "trace-") + page.id() + ".png")
                        .toFile());
    }
}
