package contrail.app.live;

import static java.util.Objects.requireNonNull;

import contrail.icons.Icon;
import contrail.views.kit.Controls;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** Says in the header whether the active recording is live, and pauses, stops and saves it. */
public final class LiveChip {
    private final LiveRecordings lives;
    private final HBox root = Controls.styled(new HBox(), "live-chip");

    public LiveChip(LiveRecordings lives) {
        this.lives = lives;
        root.setMinWidth(Region.USE_PREF_SIZE);
        root.managedProperty().bind(root.visibleProperty());
        lives.active().flatMap(live -> requireNonNull(live).status()).subscribe(_ -> update());
        lives.active().subscribe((_, _) -> update());
    }

    public Node root() {
        return root;
    }

    private void update() {
        LiveRecording live = lives.active().get();
        root.setVisible(live != null);
        Controls.replaceChildren(root, live == null ? List.of() : controls(live));
    }

    private List<Node> controls(LiveRecording live) {
        LiveStatus status = live.status().get();
        Label label = Controls.label(status.label());
        label.setId("live-status");
        label.setGraphic(Controls.styled(new Region(), "live-dot", status.name().toLowerCase(Locale.ROOT)));
        Button pause = live.isPaused()
                ? button(Icon.RESUME, "Resume (F8)", LiveRecording::togglePause)
                : button(Icon.PAUSE, "Pause (F8)", LiveRecording::togglePause);
        pause.setId("live-pause");
        pause.setDisable(status == LiveStatus.ENDED);
        Button stop = button(Icon.STOP, "Stop (Shift+F8)", LiveRecording::stop);
        stop.setId("live-stop");
        stop.setDisable(live.hasEnded());
        return List.of(label, pause, stop, button(Icon.SAVE, "Save what has arrived", lives::save));
    }

    private Button button(Icon icon, String name, Consumer<LiveRecording> action) {
        return Controls.button(
                icon, name, () -> Optional.ofNullable(lives.active().get()).ifPresent(action));
    }
}
