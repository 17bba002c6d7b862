package contrail.bench;

import contrail.bench.Benchmark.Measure;
import contrail.fixtures.Recorded;
import contrail.views.draw.Palette;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The rows for starting Contrail, from a checkout and from the installer's image. */
final class Launches {
    /** The image, or an installed Contrail such as /opt/contrail. */
    private static final Path IMAGE =
            Path.of(System.getenv().getOrDefault("CONTRAIL_IMAGE", "app/target/image/contrail"));

    private Launches() {}

    /** The image's rows are left out where there is none for Linux. */
    static void rows(int count, Path settings) throws Exception {
        Screen screen = new Screen();
        Measure checkout = untilSample(screen, "./contrail", settings);
        ProcessBuilder empty = Recorded.java(
                List.of("--module-path=app/target/javafx", "--add-modules=javafx.controls"),
                EmptyWindow.class,
                "0x%06x".formatted(Palette.LIGHT.user() & 0xffffff));
        double[][] times = Benchmark.inTurn(count, checkout, () -> new double[] {screen.untilChart(empty)});
        Benchmark.row("Launch to the sample, against an empty JavaFX window", times[0][0], times[1][0], "s");
        if (!Files.exists(IMAGE.resolve("lib/train"))) {
            System.err.println("There is no image in " + IMAGE + ". mvn -Pinstaller package builds one.");
            return;
        }
        if (!Files.exists(IMAGE.resolve("lib/app/window.aot"))) {
            Benchmark.seconds(
                    new ProcessBuilder("sh", IMAGE.resolve("lib/train").toString()));
        }
        Measure image = untilSample(screen, IMAGE.resolve("bin/contrail").toString(), settings);
        times = Benchmark.inTurn(count, image, checkout);
        Benchmark.row("Likewise the installed application, against `./contrail`", times[0][0], times[1][0], "s");
    }

    private static Measure untilSample(Screen screen, String launcher, Path settings) {
        ProcessBuilder sample = new ProcessBuilder(launcher, "--demo");
        sample.environment().put("XDG_CONFIG_HOME", settings.toAbsolutePath().toString());
        return () -> new double[] {screen.untilChart(sample)};
    }
}
