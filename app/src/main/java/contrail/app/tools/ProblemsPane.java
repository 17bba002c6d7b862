package contrail.app.tools;

import contrail.app.recordings.Recordings;
import contrail.icons.Icon;
import contrail.model.data.Problem;
import contrail.model.data.facts.InputFiles;
import contrail.views.kit.Controls;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What could not be read, and what became of each file, in every open recording and in the last load. */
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
        List<InputFiles.File> files = recordings.all().stream()
                .flatMap(open -> InputFiles.of(open.recording().facts()).stream())
                .distinct()
                .sorted(Comparator.comparing(InputFiles.File::outcome).reversed())
                .toList();
        if (problems.isEmpty() && files.stream().allMatch(file -> file.reason() == null)) {
            String reason = recordings.all().isEmpty() ? "No recording is open." : "Everything was read.";
            list.getChildren().add(Controls.label(reason, "muted", "finding"));
        }
        Set<String> told = problems.stream().map(Problem::source).collect(Collectors.toSet());
        files.stream()
                .filter(file -> !told.contains(file.name()))
                .limit(MOST_SHOWN)
                .map(ProblemsPane::row)
                .forEach(list.getChildren()::add);
    }

    private static Node row(InputFiles.File file) {
        String rest = file.reason() == null ? " as a " + file.kind() + "." : ". " + file.reason();
        return Controls.styled(
                Controls.wrapped(file.name() + ": " + file.outcome().label() + rest), "muted", "finding");
    }

    private static Node row(Problem problem) {
        return Controls.styled(
                new HBox(Icon.WARNING.node(), Controls.wrapped(problem.source() + ": " + problem.message())),
                "finding");
    }
}
