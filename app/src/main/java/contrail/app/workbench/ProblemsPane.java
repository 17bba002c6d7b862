package contrail.app.workbench;

import contrail.icons.Icon;
import contrail.views.kit.Controls;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What could not be read, in every open recording and in the last load. */
final class ProblemsPane {
    private final VBox list = Controls.styled(new VBox(), "findings");
    private final ScrollPane root = Controls.scrolling(list);

    ProblemsPane(Recordings recordings) {
        Runnable update = () -> {
            list.getChildren()
                    .setAll(Stream.concat(
                                    recordings.refusals().stream(),
                                    recordings.all().stream().flatMap(open -> open.recording().problems().stream()))
                            .limit(500)
                            .map(problem -> Controls.styled(
                                    new HBox(
                                            Icon.WARNING.node(),
                                            Controls.wrapped(problem.source() + ": " + problem.message())),
                                    "finding"))
                            .toList());
            if (list.getChildren().isEmpty()) {
                String reason = recordings.all().isEmpty() ? "No recording is open." : "Everything was read.";
                list.getChildren().add(Controls.label(reason, "muted", "finding"));
            }
        };
        recordings.all().subscribe(update);
        recordings.refusals().subscribe(update);
        update.run();
    }

    Node root() {
        return root;
    }
}
