package contrail.app.recordings;

import contrail.app.files.Sample;
import contrail.app.files.TemporaryInputs;
import contrail.app.investigation.InvestigationFiles;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.importers.LoadResult;
import contrail.importers.files.Unpacker;
import contrail.importers.format.Steps;
import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.Workspace;
import contrail.model.diagnosis.OtherJvmRules;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** A load that has begun on its own thread, and so needs no toolkit yet. */
public final class Loading {
    /** What was read, and which of the files asked for gave a recording. Investigations are left unread. */
    record Loaded(
            LoadResult result,
            List<Workspace> workspaces,
            List<Path> toRemember,
            LoadRange range,
            List<Path> investigations) {}

    /** Takes the partial recordings of a load. */
    interface PartialListener {
        void show(Workspace partial) throws ExecutionException, InterruptedException;
    }

    /** With more processors than this, the window draws its first picture quickly although the load goes on. */
    private static final int FEW_PROCESSORS = 4;

    private static final long LONGEST_PAUSE_MILLIS = 2000;

    private final String label;
    private final LoadRange range;
    /** The newest partial recording that nobody has taken yet. */
    private final AtomicReference<@Nullable Workspace> partial = new AtomicReference<>();
    /** Gets a permit for each partial recording, and one at the end. */
    private final Semaphore news = new Semaphore(0);

    private final CountDownLatch firstPicture = new CountDownLatch(1);

    private final FutureTask<Loaded> task;
    private volatile DoubleConsumer progress = _ -> {};

    public Loading(List<Path> files, boolean withSample) {
        this(files, withSample, LoadRange.WHOLE);
    }

    Loading(List<Path> files, boolean withSample, LoadRange range) {
        label = files.size() == 1 ? "Reading " + Unpacker.nameOf(files.getFirst()) : "Reading";
        this.range = range;
        task = new FutureTask<>(() -> load(files, withSample)) {
            @Override
            protected void done() {
                news.release();
            }
        };
        Thread.ofPlatform().name("contrail-load").daemon().start(task);
    }

    String label() {
        return label;
    }

    /** Lets the load go on at once, since the first picture is on the screen or none is wanted. */
    void goOn() {
        firstPicture.countDown();
    }

    LoadRange range() {
        return range;
    }

    /** Empty while it is running, and if it failed. */
    Optional<Loaded> ready() {
        return task.state() == Future.State.SUCCESS ? Optional.of(task.resultNow()) : Optional.empty();
    }

    /** Interrupting the wait cancels the load. */
    Loaded await(DoubleConsumer listener) throws ExecutionException, InterruptedException {
        goOn();
        return await(listener, _ -> {});
    }

    /** Likewise, and hands on the partial recordings of a large file. A slow listener misses some, and does not hold up the load. */
    Loaded await(DoubleConsumer listener, PartialListener partials) throws ExecutionException, InterruptedException {
        progress = listener;
        try {
            while (!task.isDone()) {
                news.acquire();
                handOn(partials);
            }
            return task.get();
        } finally {
            task.cancel(true);
        }
    }

    private void handOn(PartialListener partials) throws ExecutionException, InterruptedException {
        Workspace newest = partial.getAndSet(null);
        if (newest != null && !task.isDone()) {
            partials.show(newest);
        }
    }

    private void offer(Recording recording) {
        partial.set(Workspace.arrange(List.of(recording)).getFirst());
        news.release();
        if (Runtime.getRuntime().availableProcessors() <= FEW_PROCESSORS) {
            pauseForFirstPicture();
        }
    }

    private void pauseForFirstPicture() {
        try {
            if (!firstPicture.await(LONGEST_PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
                goOn();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private Loaded load(List<Path> asked, boolean withSample) throws IOException {
        List<Path> investigations =
                asked.stream().filter(InvestigationFiles::isInvestigation).toList();
        List<Path> files =
                asked.stream().filter(file -> !investigations.contains(file)).toList();
        LoadResult result = Importers.load(
                range.request(files, share -> progress.accept(share)).in(Steps.to(this::offer)));
        List<Workspace> workspaces = new ArrayList<>(OtherJvmRules.causeFirst(
                Workspace.linked(Workspace.arrange(result.recordings())), TextOptions.masked(ZoneId.systemDefault())));
        if (withSample) {
            // The sample's two files are of different programs, so they stay apart.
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
                range,
                investigations);
    }

    private static boolean gaveRecording(Path file, LoadResult result) {
        return result.recordings().stream()
                .flatMap(recording -> recording.origin().files().stream())
                .anyMatch(origin -> origin.startsWith(file));
    }
}
