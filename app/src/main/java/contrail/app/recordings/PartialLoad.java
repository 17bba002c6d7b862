package contrail.app.recordings;

import static java.util.Objects.requireNonNull;

import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.views.kit.Background;
import contrail.views.selection.Session;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Shows the partial recordings of one load in the window, each in place of the one before. */
final class PartialLoad {
    private final Recordings recordings;
    private final LoadRange range;
    private final Consumer<OpenRecording> bringToFront;
    private Background.@Nullable Work work;
    private volatile @Nullable OpenRecording open;

    PartialLoad(Recordings recordings, LoadRange range, Consumer<OpenRecording> bringToFront) {
        this.recordings = recordings;
        this.range = range;
        this.bringToFront = bringToFront;
    }

    /** Names the load. Nothing is shown once it is cancelled, and closing the recording cancels it. For the FX thread. */
    void belongsTo(Background.Work load) {
        work = load;
    }

    /** The recording in the window, once there is one. */
    Optional<OpenRecording> open() {
        return Optional.ofNullable(open);
    }

    /** Returns when the window has taken it. Not for the FX thread. */
    void show(Workspace partial) throws InterruptedException, ExecutionException {
        Runnable change = open().map(shown -> swapIn(shown, partial)).orElse(() -> add(partial));
        FutureTask<Boolean> taken = new FutureTask<>(
                () -> {
                    if (requireNonNull(work).isRunning()) {
                        change.run();
                    }
                },
                true);
        Platform.runLater(taken);
        taken.get();
    }

    /** Returns the one among the load's results that the partial recording is the beginning of. */
    Optional<Workspace> wholeAmong(List<Workspace> loaded) {
        List<Recording> parts = loaded.stream()
                .flatMap(workspace -> workspace.asRead().stream())
                .toList();
        return open().flatMap(shown ->
                        Rereading.successorOf(shown.workspace().asRead().getFirst(), parts))
                .flatMap(whole -> loaded.stream()
                        .filter(workspace -> workspace.asRead().contains(whole))
                        .findFirst());
    }

    /** Does the slow part of a swap, and returns what is left to do on the FX thread. */
    Runnable swapIn(OpenRecording shown, Workspace next) {
        Session.Swap swap = shown.session().prepare(next);
        return () -> recordings.swap(shown, swap);
    }

    private void add(Workspace first) {
        OpenRecording added = recordings.add(first, range);
        added.awaitSnapshot(requireNonNull(work));
        open = added;
        bringToFront.accept(added);
    }
}
