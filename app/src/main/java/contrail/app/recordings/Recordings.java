package contrail.app.recordings;

import static java.util.Objects.requireNonNull;

import com.sun.management.HotSpotDiagnosticMXBean;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.Workspace;
import contrail.model.data.Bookmark;
import contrail.model.data.OriginLabels;
import contrail.model.data.Problem;
import contrail.model.data.facts.LocalClock;
import contrail.model.data.facts.OtherJvms;
import contrail.views.kit.Background;
import contrail.views.selection.Session;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.beans.Observable;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.util.Subscription;

/** The recordings that are open. */
public final class Recordings {
    /** Long enough for the scene and cancelled work to let go of a closed recording. */
    private static final long RELEASE_MILLIS = 300;

    private static final String MOST_FREE = "MaxHeapFreeRatio";

    private final Background background;
    private final SwapPacer pacer;
    private final ObservableList<OpenRecording> all = FXCollections.observableArrayList(
            open -> new Observable[] {open.name(), open.session().workspace()});
    private final ObservableList<Problem> refusals = FXCollections.observableArrayList();

    private BiConsumer<List<OpenRecording>, Runnable> closingGuard = (_, close) -> close.run();

    private volatile ZoneId zone = ZoneId.systemDefault();

    public Recordings(Background background) {
        this.background = background;
        pacer = new SwapPacer(background);
    }

    /** In the order of opening. It also reports a change when one of them gets a new snapshot or name. Not to be changed. */
    public ObservableList<OpenRecording> all() {
        return all;
    }

    /** Why files of the last load were not opened. */
    public ObservableList<Problem> refusals() {
        return refusals;
    }

    /** The files and folders that the open recordings were read from. */
    public List<Path> files() {
        return all.stream()
                .flatMap(open -> open.recording().origin().files().stream())
                .toList();
    }

    /** The guard is given the recordings that the user wants to close, and what closes them. */
    public void guardClosingWith(BiConsumer<List<OpenRecording>, Runnable> guard) {
        closingGuard = guard;
    }

    /** Closes it for the user, who is asked first if notes would be lost. */
    public void askToClose(OpenRecording open) {
        askToClose(open, () -> {});
    }

    public void askToClose(OpenRecording open, Runnable onClosed) {
        closingGuard.accept(List.of(open), () -> {
            close(open);
            onClosed.run();
        });
    }

    /** Closes it without a question. */
    public void close(OpenRecording open) {
        open.stopAwaitingSnapshot();
        all.remove(open);
        for (OpenRecording other : all) {
            if (other.session().baseline().get() instanceof Scope baseline
                    && baseline.recording().equals(open.recording())) {
                other.session().baseline().set(null);
            }
        }
        updateNames();
        background.start(
                "",
                _ -> {
                    Thread.sleep(RELEASE_MILLIS);
                    shrinkHeap();
                    return true;
                },
                _ -> {});
    }

    /** Turns the comparison round. Returns the recording that held the baseline, and now holds the selection. */
    public Optional<OpenRecording> swapSides(OpenRecording open) {
        Scope baseline = open.session().baseline().get();
        if (baseline == null) {
            return Optional.empty();
        }
        Scope selected = open.selection().scope().get();
        Scope matched = requireNonNull(open.session().compared()).before();
        Optional<OpenRecording> owner = all.stream()
                .filter(other -> other.recording().equals(baseline.recording()))
                .findFirst();
        owner.ifPresent(other -> {
            open.session().baseline().set(null);
            other.selection().select(matched);
            other.session().per().set(open.session().per().get());
            // Threads that the baseline took from the selection go on following it.
            other.session().compareWith(baseline.threads().isAll() ? selected.with(ThreadFilter.ALL) : selected);
        });
        return owner;
    }

    public OpenRecording add(Workspace workspace) {
        return add(workspace, LoadRange.WHOLE);
    }

    OpenRecording add(Workspace workspace, LoadRange range) {
        return add(workspace.inZone(zone), range, _ -> {});
    }

    /** The session is set up before anything follows it. */
    public OpenRecording add(Workspace workspace, LoadRange range, Consumer<Session> setUp) {
        OpenRecording open = new OpenRecording(workspace, range);
        open.session().readLocalTimesIn(zone);
        open.session().myCode().subscribe((_, _) -> Platform.runLater(() -> judgeAgain(open)));
        setUp.accept(open.session());
        all.add(open);
        open.selection().scope().subscribe((_, scope) -> shareTime(open, scope.range()));
        updateNames();
        return open;
    }

    /** Baselines that other recordings take from this one follow it. */
    public void swap(OpenRecording open, Session.Swap swap) {
        Subscription following = open.session()
                .onSwap(carryover -> all.forEach(other -> other.session().carryBaseline(carryover)));
        open.session().apply(swap);
        following.unsubscribe();
        updateNames();
    }

    /** The zone in which the window shows times. */
    public ZoneId zone() {
        return zone;
    }

    /** Times that name no zone go on reading as they were written, and the bookmarks stay with them. */
    public void showIn(ZoneId shown) {
        zone = shown;
        for (OpenRecording open : all) {
            open.session().readLocalTimesIn(shown);
            Workspace old = open.workspace();
            if (old.combined().facts().all(LocalClock.class).stream()
                    .anyMatch(clock -> !clock.zone().equals(shown))) {
                open.awaitSnapshot(background.start("", _ -> open.session().prepare(old), swap -> move(open, swap)));
            }
        }
    }

    /** Findings name the user's own code, so they follow a change of that choice. */
    private void judgeAgain(OpenRecording open) {
        Workspace old = open.workspace();
        background.start("", _ -> open.session().prepare(old), swap -> {
            if (open.workspace().equals(old)) {
                swap(open, swap);
            }
        });
    }

    private void move(OpenRecording open, Session.Swap swap) {
        long oldStart = open.recording().span().startNanos();
        List<Bookmark> marks = open.selection().bookmarks().get();
        swap(open, swap);
        long shift = open.recording().span().startNanos() - oldStart;
        open.selection()
                .setBookmarks(marks.stream()
                        .map(mark -> new Bookmark(mark.nanos() + shift, mark.note()))
                        .toList());
        open.selection().clear();
        open.selection().showAll();
    }

    private void updateNames() {
        List<String> names = OriginLabels.of(
                all.stream().map(open -> open.recording().origin()).toList());
        for (int i = 0; i < names.size(); i++) {
            all.get(i).rename(names.get(i));
        }
    }

    /** For snapshots that come by themselves, as from a live JVM. */
    public SwapPacer pacer() {
        return pacer;
    }

    /** Returns unused heap to the operating system. The limit on free space holds for this collection only: it would also shrink the young generation for good. */
    private static synchronized void shrinkHeap() {
        if (!ManagementFactory.getPlatformManagementInterfaces().contains(HotSpotDiagnosticMXBean.class)) {
            System.gc();
            return;
        }
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        String usual = vm.getVMOption(MOST_FREE).getValue();
        vm.setVMOption(MOST_FREE, vm.getVMOption("MinHeapFreeRatio").getValue());
        System.gc();
        vm.setVMOption(MOST_FREE, usual);
    }

    /** The JVMs of a bundle share the selected time. */
    private void shareTime(OpenRecording open, TimeRange range) {
        Set<String> names = OtherJvms.of(open.recording().facts()).all().stream()
                .map(Recording::name)
                .collect(Collectors.toSet());
        for (OpenRecording other : all) {
            Scope theirs = other.selection().scope().get();
            if (names.contains(other.recording().name())
                    && !theirs.range().equals(range)
                    && !OtherJvms.of(theirs.facts()).isEmpty()) {
                other.selection().select(theirs.with(range));
            }
        }
    }
}
