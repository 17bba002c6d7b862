package contrail.app.recordings;

import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.app.shell.Notices;
import contrail.importers.LoadResult;
import contrail.model.Recording;
import contrail.model.data.Problem;
import contrail.model.data.TimeBound;
import contrail.model.diagnosis.Summary;
import contrail.views.draw.DisplayOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.collections.ListChangeListener;
import javafx.scene.control.TextField;
import org.controlsfx.control.action.Action;

/** Tells the user how a load went, offers a part of a file that is too large, and ends the notices about a recording that is closed. */
public final class LoadNotices {
    private final Notices notices;
    private final Forms forms;
    private final Runnable showProblems;

    public LoadNotices(Notices notices, Recordings recordings, Forms forms, Runnable showProblems) {
        this.notices = notices;
        this.forms = forms;
        this.showProblems = showProblems;
        recordings.all().addListener((ListChangeListener<OpenRecording>) change -> {
            while (change.next()) {
                change.getRemoved().forEach(closed -> endAbout(filesOf(closed), recordings));
            }
        });
    }

    void reloaded(OpenRecording open, Recording before) {
        endAboutLoad(before.origin().files());
        notices.inform("Reloaded", open.name().get() + " has " + Summary.contents(open.recording()) + ".")
                .endWithLoad(filesOf(open));
    }

    void notReloaded(OpenRecording open, Problem reason) {
        notices.warn(
                        "Not reloaded",
                        reason.source() + ": " + reason.message() + " The window shows what was read before.")
                .endWithLoad(filesOf(open));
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
        notices.warn(problems.getFirst().source(), problems.getFirst().message() + others, link)
                .endWithLoad(filesConcerned(result));
    }

    /** The files of the recording with the first problem. A refused file has none, and goes with those that came with it. */
    private static List<Path> filesConcerned(LoadResult result) {
        Stream<Recording> concerned = result.recordings().stream();
        if (result.problems().isEmpty()) {
            concerned = concerned
                    .filter(recording -> !recording.problems().isEmpty())
                    .limit(1);
        }
        return concerned
                .flatMap(recording -> recording.origin().files().stream())
                .toList();
    }

    /** This waits a moment, because a recording that is joined with another is closed and comes back at once. */
    private void endAbout(List<Path> closed, Recordings recordings) {
        Platform.runLater(() ->
                notices.dismissIf(notice -> notice.isAboutAnyOf(closed) && !notice.isAboutAnyOf(recordings.files())));
    }

    private void endAboutLoad(List<Path> files) {
        notices.dismissIf(notice -> notice.isAboutLoad() && notice.isAboutAnyOf(files));
    }

    private static List<Path> filesOf(OpenRecording open) {
        return open.recording().origin().files();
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
