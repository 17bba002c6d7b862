package contrail.app.workbench;

import contrail.app.files.Sample;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.importers.LoadResult;
import contrail.importers.files.Unpacker;
import contrail.model.TimeBound;
import contrail.model.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** A load that has begun on its own thread, and so needs no toolkit yet. */
final class Loading {
    /** The sample's two files stay apart, so that the constructed trace never colours the real recording. */
    record Loaded(LoadResult result, List<Workspace> workspaces, List<Path> toRemember) {}

    private final String label;
    private final FutureTask<Loaded> task;
    private volatile DoubleConsumer progress = _ -> {};

    Loading(List<Path> files, boolean withSample) {
        this(files, withSample, null, null);
    }

    Loading(List<Path> files, boolean withSample, @Nullable TimeBound from, @Nullable TimeBound to) {
        label = files.size() == 1 ? "Reading " + Unpacker.nameOf(files.getFirst()) : "Reading";
        task = new FutureTask<>(() -> {
            LoadResult result = Importers.load(new LoadRequest(files, from, to, share -> progress.accept(share)));
            List<Workspace> workspaces = new ArrayList<>(Workspace.arrange(result.recordings()));
            if (withSample) {
                Importers.load(LoadRequest.of(Sample.files()))
                        .recordings()
                        .forEach(recording -> workspaces.addAll(Workspace.arrange(List.of(recording))));
            }
            return new Loaded(
                    result,
                    workspaces,
                    files.stream()
                            .filter(file -> result.recordings().stream()
                                    .flatMap(recording -> recording.origin().files().stream())
                                    .anyMatch(origin -> origin.startsWith(file)))
                            .toList());
        });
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
}
