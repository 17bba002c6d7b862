package contrail.app.workbench;

import static java.util.Objects.requireNonNull;

import contrail.icons.Icon;
import contrail.importers.files.Failures;
import contrail.views.kit.Controls;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Balloons in the corner of the window. Information fades; warnings stay until they are closed. */
public final class Notices {
    private static final int MOST_SHOWN = 3;
    private static final long LARGEST_LOG_BYTES = 1 << 20;

    private final VBox root = Controls.styled(new VBox(), "notices");
    private final Path logFile;

    Notices(Path logFile) {
        this.logFile = logFile;
        root.setPickOnBounds(false);
        root.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        StackPane.setAlignment(root, Pos.BOTTOM_RIGHT);
    }

    Node root() {
        return root;
    }

    public void show(Icon icon, String title, String message, Node... actions) {
        VBox text = new VBox(3, Controls.label(title, "tool-title"), Controls.wrapped(message));
        text.getChildren().addAll(actions);
        HBox.setHgrow(text, Priority.ALWAYS);
        HBox notice = Controls.styled(new HBox(icon.node(), text), "notice");
        notice.getChildren()
                .add(Controls.button(
                        Icon.CLOSE,
                        "Close the notification",
                        () -> root.getChildren().remove(notice)));
        root.getChildren().add(notice);
        root.getChildren().remove(0, Math.max(0, root.getChildren().size() - MOST_SHOWN));
        if (icon == Icon.INFO) {
            PauseTransition wait = new PauseTransition(javafx.util.Duration.seconds(4));
            wait.setOnFinished(_ -> root.getChildren().remove(notice));
            wait.play();
        }
    }

    /** For any thread. */
    void unexpected(Throwable failure) {
        StringWriter details = new StringWriter().append(Instant.now() + " ");
        failure.printStackTrace(new PrintWriter(details));
        String logged = log(details.toString());
        String what = failure instanceof OutOfMemoryError
                ? "The heap is full. Close a recording, or start with a larger -Xmx"
                : failure.toString().lines().findFirst().orElse("");
        Platform.runLater(() -> show(
                Icon.CRITICAL,
                "Unexpected error",
                what + ". " + logged,
                Controls.link("Copy details", () -> Controls.copy(details.toString()))));
    }

    private synchronized String log(String details) {
        try {
            Files.createDirectories(requireNonNull(logFile.getParent()));
            boolean full = Files.exists(logFile) && Files.size(logFile) > LARGEST_LOG_BYTES;
            Files.writeString(
                    logFile,
                    details,
                    StandardOpenOption.CREATE,
                    full ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.APPEND);
            return "It is logged in " + logFile + ".";
        } catch (IOException e) {
            return "It could not be logged: " + Failures.describe(e) + ".";
        }
    }
}
