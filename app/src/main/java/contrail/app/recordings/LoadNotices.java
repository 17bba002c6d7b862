package contrail.app.recordings;

import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.app.shell.Notices;
import contrail.importers.LoadResult;
import contrail.model.Problem;
import contrail.model.TimeBound;
import contrail.model.results.Summary;
import contrail.views.draw.DisplayOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import javafx.scene.control.TextField;
import org.controlsfx.control.action.Action;

/** Tells the user how a load went, and offers a part of a file that is too large. */
public final class LoadNotices {
    private final Notices notices;
    private final Forms forms;
    private final Runnable showProblems;

    public LoadNotices(Notices notices, Forms forms, Runnable showProblems) {
        this.notices = notices;
        this.forms = forms;
        this.showProblems = showProblems;
    }

    void reloaded(OpenRecording open) {
        notices.inform("Reloaded", open.name().get() + " has " + Summary.contents(open.recording()) + ".");
    }

    void notReloaded(Problem reason) {
        notices.warn(
                "Not reloaded", reason.source() + ": " + reason.message() + " The window shows what was read before.");
    }

    /** Says nothing if everything was read. */
    void problems(LoadResult result, BiConsumer<Path, LoadRange> loadPart) {
        List<Problem> problems = new ArrayList<>(result.problems());
        result.recordings().forEach(recording -> problems.addAll(recording.problems()));
        if (problems.isEmpty()) {
            return;
        }
        Action link = Notices.link("Show problems", showProblems);
        if (!result.tooLarge().isEmpty()) {
            LoadResult.TooLarge file = result.tooLarge().getFirst();
            link = Notices.link("Load a time range…", () -> askForRange(file, loadPart));
        }
        String others = problems.size() > 1 ? " (1 of " + problems.size() + " problems)" : "";
        notices.warn(problems.getFirst().source(), problems.getFirst().message() + others, link);
    }

    private void askForRange(LoadResult.TooLarge file, BiConsumer<Path, LoadRange> loadPart) {
        DisplayOptions display = forms.display();
        Form form = forms.create("Load a Time Range", "The file covers " + display.range(file.span()) + ".");
        long tenthSeconds = TimeUnit.NANOSECONDS.toSeconds(file.span().lengthNanos() / 10);
        TextField from = form.field("From", "0s");
        TextField to = form.field("To", Math.max(1, tenthSeconds) + "s");
        form.show(
                "Load",
                () -> loadPart.accept(
                        file.path(),
                        new LoadRange(
                                TimeBound.parse(from.getText(), display.zone()),
                                TimeBound.parse(to.getText(), display.zone()))));
    }
}
