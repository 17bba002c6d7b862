package contrail.app.recordings;

import contrail.app.files.Sample;
import contrail.app.files.TemporaryInputs;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.importers.LoadResult;
import contrail.importers.files.Unpacker;
import contrail.model.Recording;
import contrail.model.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.DoubleConsumer;

/** A load that has begun on its own thread, and so needs no toolkit yet. */
public final class Loading {
    /** What was read, and which of the files asked for gave a recording. */
    record Loaded(LoadResult result, List<Workspace> workspaces, List<Path> toRemember, LoadRange range) {}

    private final String label;
    private final FutureTask<Loaded> task;
    private volatile DoubleConsumer progress = _ -> {};

    public Loading(List<Path> files, boolean withSample) {
        this(files, withSample, LoadRange.WHOLE);
    }

    Loading(List<Path> files, boolean withSample, LoadRange range) {
        label = files.size() == 1 ? "Reading " + Unpacker.nameOf(files.getFirst()) : "Reading";
        task = new FutureTask<>(() -> load(files, withSample, range));
        Thread.ofPlatform().name("contrail-load").daemon().start(task);
    }

    String label() {
        return label;
    }

    /** Empty while it is running, and if it failed. */
    Optional<Loaded> ready() {
        return task.state() == Future.State.SUCCESS ? Optional.of(task.resultNow()) : Optional.empty();
    }

    /** Interrupting the wait cancels the load. */
    Loaded await(DoubleConsumer listener) throws ExecutionException, InterruptedException {
        progress = listener;
        try {
            return task.get();
        } finally {
            task.cancel(true);
        }
    }

    private Loaded load(List<Path> files, boolean withSample, LoadRange range) throws IOException {
        LoadResult result = Importers.load(range.request(files, share -> progress.accept(share)));
        List<Workspace> workspaces = new ArrayList<>(Workspace.arrange(result.recordings()));
        if (withSample) {
            // The sample's two files stay apart, so that the constructed trace never colours the real recording.
            for (Recording recording :
                    Importers.load(LoadRequest.of(Sample.files())).recordings()) {
                workspaces.addAll(Workspace.arrange(List.of(recording)));
            }
        }
        return new Loaded(
                result,
                workspaces,
                files.stream()
                        .filter(file -> gaveRecording(file, result) && !TemporaryInputs.contains(file))
                        .toList(),
                range);
    }

    private static boolean gaveRecording(Path file, LoadResult result) {
        return result.recordings().stream()
                .flatMap(recording -> recording.origin().files().stream())
                .anyMatch(origin -> origin.startsWith(file));
    }
}
