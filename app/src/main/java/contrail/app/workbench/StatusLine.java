package contrail.app.workbench;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.data.Origin;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.PartialWording;
import contrail.model.diagnosis.Summary;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.util.List;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;

/** The size of the recording and the selection, running work with its cancel button, and the heap. */
final class StatusLine {
    private static final Duration POLL_INTERVAL = Duration.millis(250);

    private final Background background;
    private final StatusBar bar = new StatusBar();
    private final Label workLabel = Controls.label("");
    private final ProgressBar progress = new ProgressBar(0);
    private final HBox working;
    private final Label heap = Controls.label("");
    private Background.@Nullable Work shown;

    StatusLine(ObservableValue<Scope> scope, Background background, ObservableValue<Boolean> windowShowing) {
        this.background = background;
        bar.textProperty().bind(scope.map(StatusLine::describe).orElse(""));
        progress.setAccessibleText("Progress");
        heap.setAccessibleText("Heap in use");
        Button cancel = Controls.button(Icon.CLOSE, "Cancel", this::cancelShown);
        cancel.setId("cancel-work");
        working = Controls.styled(new HBox(workLabel, progress, cancel), "row");
        bar.getRightItems().setAll(Controls.styled(new HBox(working, heap), "row"));
        // Polling keeps work that is over in a moment from flickering here.
        Timeline clock = new Timeline(new KeyFrame(POLL_INTERVAL, _ -> update()));
        clock.setCycleCount(Animation.INDEFINITE);
        windowShowing.subscribe(showing -> {
            if (showing) {
                clock.play();
            } else {
                clock.stop();
            }
        });
        update();
    }

    Node root() {
        return bar;
    }

    private static String describe(Scope scope) {
        String read = scope.recording().origin().partial() instanceof Origin.Partial partial
                ? " · partial, " + PartialWording.share(partial)
                : "";
        return Summary.contents(scope.recording()) + " · "
                + Units.duration(scope.recordedRange().lengthNanos())
                + (scope.isWholeTime() ? " recorded" : " selected") + read;
    }

    /** What the user asked for comes before what views need, and otherwise the oldest comes first. */
    private Optional<Background.Work> foremost() {
        List<Background.Work> labelled = background.running().stream()
                .filter(work -> !work.label().isEmpty())
                .toList();
        return labelled.stream()
                .filter(Background.Work::isOneOff)
                .findFirst()
                .or(() -> labelled.stream().findFirst());
    }

    /** Several views may wait for one analysis, which goes on until all of them have let go. */
    private void cancelShown() {
        Background.Work target = shown;
        if (target == null) {
            return;
        }
        target.stop();
        if (!target.isOneOff()) {
            List.copyOf(background.running()).stream()
                    .filter(work -> !work.isOneOff() && work.label().equals(target.label()))
                    .forEach(Background.Work::stop);
        }
    }

    private void update() {
        Optional<Background.Work> first = foremost();
        shown = first.orElse(null);
        working.setVisible(first.isPresent());
        workLabel.setText(first.map(Background.Work::label).orElse(""));
        progress.setProgress(first.map(work -> work.progress().get()).orElse(0.0));
        Runtime runtime = Runtime.getRuntime();
        long usedBytes = runtime.totalMemory() - runtime.freeMemory();
        heap.setText(Units.count(usedBytes >> 20) + " of " + Units.count(runtime.maxMemory() >> 20) + " MiB");
    }
}
