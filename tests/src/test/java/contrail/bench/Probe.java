package contrail.bench;

import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.CanvasSurface;
import contrail.views.draw.Chart;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.pages.cpu.CpuChart;
import contrail.views.pages.flame.FlameCharts;
import contrail.views.pages.timeline.Arrangement;
import contrail.views.pages.timeline.LaneRows;
import contrail.views.pages.timeline.TimelineChart;
import contrail.views.time.TimeAxis;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;

/** One measurement in a JVM of its own. Arguments: what to measure, and a file or a size. It prints its figures on one line. */
final class Probe {
    private static final int WIDTH = 1600;
    private static final int HEIGHT = 900;
    private static final int FRAMES_PER_ZOOM = 40;
    private static final int DEPTH_PER_ZOOM = 8;

    private Probe() {}

    public static void main(String[] arguments) throws Exception {
        Path file = Path.of(arguments[1]);
        long start = System.nanoTime();
        switch (arguments[0]) {
            case "jmc" -> report(JfrLoaderToolkit.loadEvents(file.toFile()), start);
            case "jmc-rules" -> JmcRules.print(file);
            case "contrail" -> report(load(file), start);
            case "lines" -> {
                try (Stream<String> lines = Files.lines(file)) {
                    System.out.println(lines.mapToLong(String::length).sum());
                }
            }
            case "flames" -> flames(Integer.parseInt(arguments[1]));
            default -> frames(load(file));
        }
        System.exit(0);
    }

    private static Recording load(Path file) throws Exception {
        return Importers.load(LoadRequest.of(List.of(file))).recordings().getFirst();
    }

    /** Seconds, and megabytes of heap kept. */
    private static void report(Object loaded, long start) {
        double seconds = (System.nanoTime() - start) / 1e9;
        System.gc();
        System.out.println(seconds + " "
                + (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6);
        java.lang.ref.Reference.reachabilityFence(loaded);
    }

    /** The worst 95th percentile, in milliseconds, among zoom levels from everything to microseconds: timeline, CPU, and stacks over time. */
    private static void frames(Recording recording) throws Exception {
        Platform.startup(() -> {});
        Scope scope = Scope.of(recording);
        LaneRows rows = new LaneRows(
                recording,
                ThreadFilter.ALL,
                new Arrangement(
                        "",
                        Arrangement.Order.STALLED,
                        Set.of(new LaneKey.Pool("pool-0-worker-*")),
                        Set.of(),
                        Set.of()));
        List<ThreadCpu> busiest = ThreadCpu.busiest(scope);
        double timeline = worstFrame(
                recording.span(),
                view -> new TimelineChart(scope, view, rows, 0, Focus.none(), Set.of(), List.of(), TimeAxis.GUTTER));
        double cpu = worstFrame(recording.span(), view -> new CpuChart(scope, view, busiest, Set.of(), false, null));
        LaneRows unfolded = TimelineChart.of(scope).withStacks().lanes();
        double stacks = worstFrame(
                recording.span(),
                view -> new TimelineChart(
                        scope, view, unfolded, 0, Focus.none(), Set.of(), List.of(), TimeAxis.GUTTER));
        System.out.println(timeline + " " + cpu + " " + stacks);
    }

    static double worstFrame(TimeRange span, Function<TimeRange, Chart> chart) throws Exception {
        Random random = new Random(1);
        List<Supplier<Chart>> levels = new ArrayList<>();
        for (long length = span.lengthNanos() * 9 / 10; length > 10_000; length /= 8) {
            long shown = length;
            levels.add(() -> {
                long from = span.startNanos() + random.nextLong(span.lengthNanos() - shown);
                return chart.apply(new TimeRange(from, from + shown));
            });
        }
        return worstOf(levels);
    }

    /** Each zoom level gives charts at random places. */
    private static double worstOf(List<Supplier<Chart>> levels) throws Exception {
        Canvas canvas = new Canvas(WIDTH, HEIGHT);
        WritableImage screen = new WritableImage(WIDTH, HEIGHT);
        double worst = 0;
        // The first pass warms up.
        for (int pass = 0; pass < 2; pass++) {
            worst = 0;
            for (Supplier<Chart> level : levels) {
                double[] millis = new double[FRAMES_PER_ZOOM];
                for (int i = 0; i < millis.length; i++) {
                    millis[i] = frameMillis(level.get(), canvas, screen);
                }
                Arrays.sort(millis);
                worst = Math.max(worst, millis[FRAMES_PER_ZOOM * 95 / 100 - 1]);
            }
        }
        return worst;
    }

    /** The worst 95th percentile, in milliseconds, among the zoom levels of a flame graph: of branching stacks, then of fanned ones. */
    private static void flames(int stacks) throws Exception {
        Platform.startup(() -> {});

        System.out.println(
                worstFlame(DistinctStacks.branching(stacks)) + " " + worstFlame(DistinctStacks.fanned(stacks)));
    }

    private static double worstFlame(Recording recording) throws Exception {
        Scope scope = Scope.of(recording);
        CallTree tree = CallTree.of(scope, Measure.CPU);
        Random random = new Random(1);
        List<Supplier<Chart>> levels = new ArrayList<>();
        for (int depth = 0; depth <= DistinctStacks.DEPTH; depth += DEPTH_PER_ZOOM) {
            int zoom = depth;
            levels.add(() -> FlameCharts.zoomed(scope, tree, DistinctStacks.randomPath(tree, zoom, random)));
        }
        return worstOf(levels);
    }

    /** From the chart to the pixels. */
    private static double frameMillis(Chart chart, Canvas canvas, WritableImage screen) throws Exception {
        long start = System.nanoTime();
        Drawing drawing = Drawing.of(chart, DisplayOptions.of(Palette.LIGHT, ZoneOffset.UTC), WIDTH, HEIGHT);
        FutureTask<Image> paint = new FutureTask<>(() -> {
            canvas.getGraphicsContext2D().clearRect(0, 0, WIDTH, HEIGHT);
            drawing.play(new CanvasSurface(canvas.getGraphicsContext2D()));
            return canvas.snapshot(null, screen);
        });
        Platform.runLater(paint);
        paint.get();
        return (System.nanoTime() - start) / 1e6;
    }
}
