package contrail.bench;

import contrail.app.settings.Settings;
import contrail.app.workbench.Workbench;
import contrail.fixtures.Desk;
import contrail.importers.files.Scratch;
import contrail.views.kit.ChartPane;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.stage.Stage;

/**
 * Times a running window from the request to open a file to its first painted chart, and to the whole recording. The
 * argument is the file. It prints both times in seconds.
 */
final class FirstPicture extends AnimationTimer {
    /** As a second argument, has the sample opened and closed first. Otherwise no class of a page or a reader is loaded yet. */
    static final String AFTER_SAMPLE = "--after-sample";

    private static final long SETTLING_MILLIS = 2000;

    private final Workbench workbench;
    private final CompletableFuture<Double> firstChart = new CompletableFuture<>();
    private final CompletableFuture<Double> whole = new CompletableFuture<>();
    private long requestNanos;
    private boolean hasDrawing;

    private FirstPicture(Path settings) {
        Stage stage = new Stage();
        workbench = new Workbench(stage, new Settings(settings));
        stage.show();
    }

    public static void main(String[] arguments) throws Exception {
        try (Scratch settings = new Scratch()) {
            Path folder = settings.folder();
            FutureTask<FirstPicture> window = new FutureTask<>(() -> new FirstPicture(folder));
            Platform.startup(window);
            FirstPicture probe = window.get();
            if (List.of(arguments).contains(AFTER_SAMPLE)) {
                probe.openAndCloseSample();
            }
            // The user takes a moment to find the file.
            Thread.sleep(SETTLING_MILLIS);
            Platform.runLater(() -> probe.open(Path.of(arguments[0])));
            System.out.print(probe.firstChart.get(10, TimeUnit.MINUTES) + " ");
            System.out.flush();
            System.out.println(probe.whole.get(10, TimeUnit.MINUTES));
        }
        System.exit(0);
    }

    private void openAndCloseSample() throws InterruptedException {
        Platform.runLater(workbench.loader()::openSample);
        do {
            Thread.sleep(SETTLING_MILLIS);
        } while (!Desk.ask(workbench.background().running()::isEmpty));
        Platform.runLater(() -> List.copyOf(workbench.recordings().all()).forEach(workbench.recordings()::close));
    }

    private void open(Path file) {
        requestNanos = System.nanoTime();
        workbench.loader().open(List.of(file));
        start();
    }

    /** A drawing that one pulse finds on its canvas has been rendered by the next. */
    @Override
    public void handle(long now) {
        double seconds = (System.nanoTime() - requestNanos) / 1e9;
        if (hasDrawing) {
            firstChart.complete(seconds);
        } else {
            hasDrawing = workbench.stage().getScene().getRoot().lookupAll(".chart-pane").stream()
                    .anyMatch(node ->
                            node instanceof ChartPane pane && pane.drawing().isPresent());
        }
        if (workbench.recordings().all().stream()
                .anyMatch(open -> !open.recording().isPartial())) {
            whole.complete(seconds);
        }
    }
}
