package contrail.app.workbench;

import contrail.icons.Icon;
import contrail.model.Units;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import org.controlsfx.control.StatusBar;

/** The size of the recording and the selection, running work with its cancel button, and the heap. */
final class StatusLine {
    private StatusLine() {}

    static Node of(Workbench workbench) {
        StatusBar bar = new StatusBar();
        bar.textProperty()
                .bind(workbench
                        .scope()
                        .map(scope -> Units.count(scope.recording().eventCount(), "event") + " · "
                                + Units.duration(scope.recordedRange().lengthNanos())
                                + (scope.isWholeTime() ? " recorded" : " selected"))
                        .orElse(""));
        Label doing = Controls.label("");
        ProgressBar progress = new ProgressBar(0);
        progress.setAccessibleText("Progress");
        Supplier<List<Background.Work>> shown = () -> workbench.background().running().stream()
                .filter(work -> !work.label().isEmpty())
                .toList();
        HBox working = Controls.styled(
                new HBox(
                        doing,
                        progress,
                        Controls.button(Icon.CLOSE, "Cancel", () -> shown.get().forEach(Background.Work::cancel))),
                "row");
        Label heap = Controls.label("");
        heap.setAccessibleText("Heap in use");
        bar.getRightItems().setAll(Controls.styled(new HBox(working, heap), "row"));
        Runnable tick = () -> {
            Optional<Background.Work> work = shown.get().stream().findFirst();
            working.setVisible(work.isPresent());
            doing.setText(work.map(Background.Work::label).orElse(""));
            progress.setProgress(work.map(one -> one.progress().get()).orElse(0.0));
            Runtime runtime = Runtime.getRuntime();
            heap.setText(Units.count((runtime.totalMemory() - runtime.freeMemory()) >> 20) + " of "
                    + Units.count(runtime.maxMemory() >> 20) + " MiB");
        };
        // Polling keeps work that is over in a moment from flickering here.
        Timeline clock = new Timeline(new KeyFrame(javafx.util.Duration.millis(250), _ -> tick.run()));
        clock.setCycleCount(Animation.INDEFINITE);
        workbench
                .stage()
                .showingProperty()
                .subscribe(showing -> (showing ? (Runnable) clock::play : (Runnable) clock::stop).run());
        tick.run();
        return bar;
    }
}
