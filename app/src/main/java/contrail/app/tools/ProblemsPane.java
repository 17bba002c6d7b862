package contrail.app.tools;

import contrail.app.recordings.Recordings;
import contrail.icons.Icon;
import contrail.model.Problem;
import contrail.views.kit.Controls;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What could not be read, in every open recording and in the last load. */
final class ProblemsPane {
    private static final int MOST_SHOWN = 500;

    private final Recordings recordings;
    private final VBox list = Controls.styled(new VBox(), "findings");
    private final ScrollPane root = Controls.scrolling(list);

    ProblemsPane(Recordings recordings) {
        this.recordings = recordings;
        recordings.all().subscribe(this::update);
        recordings.refusals().subscribe(this::update);
        update();
    }

    Node root() {
        return root;
    }

    private void update() {
        List<Problem> problems = new ArrayList<>(recordings.refusals());
        recordings.all().forEach(open -> problems.addAll(open.recording().problems()));
        list.getChildren()
                .setAll(problems.stream()
                        .limit(MOST_SHOWN)
                        .map(ProblemsPane::row)
                        .toList());
        if (problems.isEmpty()) {
            String reason = recordings.all().isEmpty() ? "No recording is open." : "Everything was read.";
            list.getChildren().add(Controls.label(reason, "muted", "finding"));
        }
    }

    private static Node row(Problem problem) {
        return Controls.styled(
                new HBox(Icon.WARNING.node(), Controls.wrapped(problem.source() + ": " + problem.message())),
                "finding");
    }
}
