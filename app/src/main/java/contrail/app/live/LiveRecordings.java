package contrail.app.live;

import static java.util.Objects.requireNonNull;

import contrail.app.editors.Editors;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.app.shell.FileSaver;
import contrail.app.shell.Notices;
import contrail.importers.live.Target;
import contrail.model.data.Origin;
import contrail.model.rules.Finding;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Background;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ListChangeListener;
import org.controlsfx.control.action.Action;
import org.jspecify.annotations.Nullable;

/** Starts live recordings, tells the user what happens to them, and closes each with its place in the window. */
public final class LiveRecordings {
    private final Recordings recordings;
    private final Editors editors;
    private final Background background;
    private final Notices notices;
    private final FileSaver saver;
    private final ObservableValue<DisplayOptions> display;
    private final List<LiveRecording> all = new ArrayList<>();
    private final ObjectProperty<@Nullable LiveRecording> active = new SimpleObjectProperty<>();

    public LiveRecordings(
            Recordings recordings,
            Editors editors,
            Background background,
            Notices notices,
            FileSaver saver,
            ObservableValue<DisplayOptions> display) {
        this.recordings = recordings;
        this.editors = editors;
        this.background = background;
        this.notices = notices;
        this.saver = saver;
        this.display = display;
        recordings.all().subscribe(this::dropClosed);
        recordings.all().addListener(this::offerToFollow);
        editors.activeRecording().subscribe((_, open) -> active.set(liveOf(open).orElse(null)));
    }

    /** The live recording of the active tab. It holds null while there is none. */
    public ReadOnlyObjectProperty<@Nullable LiveRecording> active() {
        return active;
    }

    /** A JVM that is watched already is brought to the front. */
    public void watch(Target target, String name) {
        start(name, () -> WatchedJvm.start(target, name));
    }

    public void follow(Path path) {
        start(path.toString(), () -> new FollowedPath(path));
    }

    private void followInstead(List<Path> files) {
        boolean isRepository = files.size() > 1;
        Runnable follow = () -> follow(
                isRepository ? requireNonNull(files.getFirst().toAbsolutePath().getParent()) : files.getFirst());
        recordings.all().stream()
                .filter(open -> liveOf(open).isEmpty()
                        && open.recording().origin().files().equals(files))
                .findFirst()
                .ifPresentOrElse(open -> recordings.askToClose(open, follow), follow);
    }

    private void offerToFollow(ListChangeListener.Change<? extends OpenRecording> change) {
        while (change.next()) {
            for (OpenRecording open : change.getAddedSubList()) {
                Origin origin = open.recording().origin();
                if (origin.isStillWritten()) {
                    notices.warn(
                                    origin.name(),
                                    Origin.STILL_WRITTEN,
                                    Notices.link("Follow", () -> followInstead(origin.files())))
                            .endWithRecording(origin.files());
                }
            }
        }
    }

    public void save(LiveRecording live) {
        live.open().map(OpenRecording::recording).ifPresent(recording -> {
            String extension = recording.origin().kind() == Origin.Kind.TRACE_LOG ? ".txt" : ".jfr";
            saver.askAndSave(Captures.fileName(recording.name(), extension), live::saveTo);
        });
    }

    /** Returns at once. If Contrail exits before a recording is stopped, its connection's shutdown hook stops it. */
    public void closeAll() {
        List.copyOf(all).forEach(this::close);
    }

    private void start(String name, SnapshotPump.Opener opener) {
        Optional<LiveRecording> running = all.stream()
                .filter(live -> live.name().equals(name) && !live.hasEnded())
                .findFirst();
        if (running.isPresent()) {
            running.get().open().ifPresent(editors::bringToFront);
            return;
        }
        LiveRecording live =
                new LiveRecording(name, opener, recordings, display.getValue().text(), new Messages());
        all.add(live);
        live.start(background, () -> close(live));
    }

    /** Empty for a recording that was read from files. */
    public Optional<LiveRecording> liveOf(@Nullable OpenRecording open) {
        return all.stream()
                .filter(live -> open != null && live.open().equals(Optional.of(open)))
                .findFirst();
    }

    private void dropClosed() {
        for (LiveRecording live : List.copyOf(all)) {
            if (live.open().filter(open -> !recordings.all().contains(open)).isPresent()) {
                close(live);
            }
        }
    }

    private void close(LiveRecording live) {
        all.remove(live);
        live.close();
    }

    /** The toolkit may keep a link after its notice has gone, so it holds only the name. */
    private Action link(String text, String name, Consumer<LiveRecording> action) {
        return Notices.link(
                text,
                () -> all.reversed().stream()
                        .filter(live -> live.name().equals(name))
                        .findFirst()
                        .ifPresent(action));
    }

    /** Tells and shows what happens to one live recording. */
    final class Messages {
        private final LiveNotices own = new LiveNotices(notices);

        void opened(OpenRecording open) {
            editors.bringToFront(open);
        }

        /** Takes all warnings of the latest snapshot, the most severe first. */
        void checked(LiveRecording live, OpenRecording open, List<Finding> warnings) {
            own.showWarnings(open.name().get(), warnings, finding -> linkTo(Pages.explaining(finding), live.name()));
        }

        void closed() {
            own.dismissAll();
        }

        private Action linkTo(Page page, String name) {
            return link("Show", name, live -> live.open().ifPresent(shown -> editors.show(shown, page)));
        }

        void troubled(LiveRecording live, String message) {
            if (live.open().isPresent()) {
                own.showTrouble(
                        live.open().get().name().get(),
                        message + " What has arrived stays open.",
                        link("Save…", live.name(), LiveRecordings.this::save));
            } else {
                notices.warn(live.name(), message);
                if (live.hasEnded()) {
                    close(live);
                }
            }
        }
    }
}
