package contrail.views.kit;

import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Stands in for a view's content while work that the view needs is cancelled, and offers to run that again. */
final class StoppedWork {
    private final BorderPane root;
    private final List<Background.Latest> jobs = new ArrayList<>();
    private @Nullable Node message;
    private @Nullable Node content;

    StoppedWork(BorderPane root) {
        this.root = root;
    }

    void watch(Background.Latest job) {
        jobs.add(job);
        job.stopped().subscribe((_, _) -> update());
    }

    /** The content is taken away because it would be empty, or about an earlier selection. */
    private void update() {
        if (message != null && message.equals(root.getCenter())) {
            root.setCenter(content);
        }
        message = null;
        content = null;
        jobs.stream().filter(job -> job.stopped().get()).findFirst().ifPresent(job -> {
            content = root.getCenter();
            message = messageFor(job.label());
            root.setCenter(message);
        });
    }

    private Node messageFor(String label) {
        String what = label.isEmpty() ? "The work for this view" : label;
        Node again = Controls.link("Run again", () -> jobs.forEach(Background.Latest::resume));
        return Controls.styled(new VBox(Controls.wrapped(what + " was cancelled.", "muted"), again), "stopped-work");
    }
}
