package contrail.app.recordings;

import contrail.app.shell.SettingsSaver;
import contrail.importers.LoadResult;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.data.Alignment;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.views.kit.Background;
import contrail.views.selection.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import javafx.animation.AnimationTimer;

/** Brings recordings into the window: opens files, reads them again, and joins traces and dumps to their recording. */
public final class Loader {
    private final Recordings recordings;
    private final Background background;
    private final SettingsSaver settings;
    private final LoadNotices notices;
    private final Consumer<OpenRecording> bringToFront;

    private Consumer<Path> investigationOpener = _ -> {};

    public Loader(
            Recordings recordings,
            Background background,
            SettingsSaver settings,
            LoadNotices notices,
            Consumer<OpenRecording> bringToFront) {
        this.recordings = recordings;
        this.background = background;
        this.settings = settings;
        this.notices = notices;
        this.bringToFront = bringToFront;
    }

    /** What opens an investigation needs the loader too, so it comes after that is made. */
    public void openInvestigationsWith(Consumer<Path> opener) {
        investigationOpener = opener;
    }

    public void open(List<Path> files) {
        await(new Loading(files, false));
    }

    /** Reads a file and makes it the baseline. It joins the open recordings, but gets no tabs. */
    public void openAsBaseline(Path file, OpenRecording open, Runnable onChosen) {
        Loading loading = new Loading(List.of(file), false);
        background.start(loading.label(), loading::await, loaded -> {
            followUp(loaded);
            Optional<Workspace> largest = loaded.workspaces().stream()
                    .max(Comparator.comparingLong(
                            workspace -> workspace.combined().eventCount()));
            if (largest.isPresent() && recordings.all().contains(open)) {
                open.session()
                        .compareWith(Scope.of(
                                recordings.add(largest.get(), loaded.range()).recording()));
                onChosen.run();
            }
            report(loaded.result());
        });
    }

    public void openSample() {
        await(new Loading(List.of(), true));
    }

    /** Takes over a load that began before the window. One that is done already shows in the window's first frame. */
    public void adopt(Loading loading) {
        loading.ready().ifPresentOrElse(this::take, () -> await(loading));
    }

    /** Reads the files again and swaps the result in. If that fails, the recording stays as it is. */
    public void reload(OpenRecording open) {
        Workspace old = open.workspace();
        open.awaitSnapshot(background.start(
                "Reading " + open.name().get(), progress -> reread(open, old, progress), Runnable::run));
    }

    /** Swaps in a workspace that is built in the background, such as one with another alignment. */
    public void realign(OpenRecording open, Callable<Workspace> maker) {
        open.awaitSnapshot(background.start(
                "Aligning", _ -> open.session().prepare(maker.call()), swap -> recordings.swap(open, swap)));
    }

    /** Closes a trace and the recording that it is to lie beside, and opens the workspace that holds both. */
    public void join(OpenRecording host, OpenRecording trace, Callable<Workspace> maker) {
        replace(List.of(trace, host), host.range(), maker);
    }

    /** Runs in the background, and returns what is left to do on the FX thread. */
    private Runnable reread(OpenRecording open, Workspace old, DoubleConsumer progress) {
        return switch (Rereading.of(old, open.range(), progress)) {
            case Rereading.Failed(Problem reason) -> () -> notices.notReloaded(open, reason);
            case Rereading.Read(Workspace next, LoadResult result) -> {
                Session.Swap swap = open.session().prepare(next);
                yield () -> {
                    recordings.swap(open, swap);
                    notices.reloaded(open, old.combined());
                    report(result);
                };
            }
        };
    }

    private void await(Loading loading) {
        PartialLoad partial = new PartialLoad(recordings, loading.range(), open -> {
            bringToFront.accept(open);
            new FirstFrames(background, loading::goOn).start();
        });
        partial.belongsTo(background.start(
                loading.label(), progress -> finish(loading.await(progress, partial::show), partial), Runnable::run));
    }

    /** Runs in the background, and returns what is left to do on the FX thread. If the load failed, the partial recording stays. */
    private Runnable finish(Loading.Loaded loaded, PartialLoad partial) {
        Optional<Workspace> whole = partial.wholeAmong(loaded.workspaces());
        if (whole.isEmpty()) {
            return () -> take(loaded);
        }
        OpenRecording open = partial.open().orElseThrow();
        Runnable swap = partial.swapIn(open, whole.get());
        return () -> {
            boolean hasNotes = open.session().hasUnsavedNotes().get();
            if (loaded.workspaces().size() == 1
                    && !hasNotes
                    && partnerOf(whole.get()).isPresent()) {
                recordings.close(open);
                take(loaded);
                return;
            }
            swap.run();
            followUp(loaded);
            loaded.workspaces().stream()
                    .filter(other -> !other.equals(whole.get()))
                    .forEach(other -> recordings.add(other, loaded.range()));
            report(loaded.result());
        };
    }

    private void followUp(Loading.Loaded loaded) {
        settings.rememberFiles(loaded.toRemember());
        loaded.investigations().forEach(investigationOpener);
    }

    private void take(Loading.Loaded loaded) {
        followUp(loaded);
        List<Workspace> workspaces = loaded.workspaces();
        Optional<OpenRecording> partner = workspaces.size() == 1 ? partnerOf(workspaces.getFirst()) : Optional.empty();
        if (partner.isPresent()) {
            joinLoaded(partner.get(), workspaces.getFirst(), loaded.range());
        } else {
            List<OpenRecording> added = workspaces.stream()
                    .map(workspace -> recordings.add(workspace, loaded.range()))
                    .toList();
            added.stream().findFirst().ifPresent(bringToFront);
        }
        report(loaded.result());
    }

    private Optional<OpenRecording> partnerOf(Workspace loaded) {
        return recordings.all().stream()
                .filter(open -> !open.recording().isPartial())
                .filter(open -> belongTogether(open.workspace(), loaded) || belongTogether(loaded, open.workspace()))
                .findFirst();
    }

    private void joinLoaded(OpenRecording partner, Workspace loaded, LoadRange loadedRange) {
        List<Recording> parts = new ArrayList<>(partner.workspace().asRead());
        parts.addAll(loaded.asRead());
        boolean loadedHost =
                loaded.host() instanceof Recording host && host.origin().kind() == Origin.Kind.FLIGHT_RECORDING;
        LoadRange hostRange = loadedHost ? loadedRange : partner.range();
        replace(List.of(partner), hostRange, () -> Workspace.arrange(parts).getFirst());
    }

    private void replace(List<OpenRecording> old, LoadRange range, Callable<Workspace> maker) {
        background.start("Aligning", _ -> maker.call(), workspace -> {
            old.forEach(recordings::close);
            OpenRecording joined = recordings.add(workspace, range);
            old.reversed().forEach(joined::inheritNotes);
            bringToFront.accept(joined);
        });
    }

    private void report(LoadResult result) {
        recordings.refusals().setAll(result.problems());
        notices.problems(result, (file, range) -> await(new Loading(List.of(file), false, range)));
    }

    /** A trace that is opened by itself joins a recording only if their times of day overlap, and dumps only one of their run. */
    private static boolean belongTogether(Workspace dated, Workspace other) {
        Recording host = dated.host();
        if (host == null || (other.host() == null && host.origin().kind() != Origin.Kind.FLIGHT_RECORDING)) {
            return false;
        } else if (other.host() instanceof Recording dumps) {
            return !isPartOf(dumps, dated) && Workspace.Part.beside(dumps, host).isPresent();
        }
        Workspace.Log log = other.logs().getFirst();
        return Alignment.beside(log.recording(), host, log.alignment().zone()).gapNanos(log.recording(), host) == 0;
    }

    /** Dumps that are opened a second time must not count twice. */
    private static boolean isPartOf(Recording dumps, Workspace workspace) {
        return !Collections.disjoint(
                dumps.origin().files(), workspace.combined().origin().files());
    }

    /** Tells when the tabs that were just opened have painted their charts. */
    private static final class FirstFrames extends AnimationTimer {
        /** Layout takes a pulse, and only then do charts ask for their frames. */
        private static final int CALM_PULSES = 2;

        private final Background background;
        private final Runnable onPainted;
        private int calmPulses;

        FirstFrames(Background background, Runnable onPainted) {
            this.background = background;
            this.onPainted = onPainted;
        }

        /** Frames are work without a label. */
        @Override
        public void handle(long now) {
            boolean isDrawing =
                    background.running().stream().anyMatch(work -> work.label().isEmpty());
            calmPulses = isDrawing ? 0 : calmPulses + 1;
            if (calmPulses > CALM_PULSES) {
                stop();
                onPainted.run();
            }
        }
    }
}
