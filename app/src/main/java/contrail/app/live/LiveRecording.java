package contrail.app.live;

import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.Workspace;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.views.kit.Background;
import contrail.views.selection.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** An open recording that takes the snapshots of a live source. It is for the FX thread. */
public final class LiveRecording {

    private final String name;
    private final Recordings recordings;
    private final LiveRecordings.Messages messages;
    private final SnapshotPump pump;
    private final ObjectProperty<LiveStatus> status = new SimpleObjectProperty<>(LiveStatus.LIVE);
    private final CountDownLatch begun = new CountDownLatch(1);

    private final TextOptions options;
    private volatile LiveStatus sourceStatus = LiveStatus.LIVE;
    private boolean paused;
    private boolean closed;
    private Session.@Nullable Swap held;
    private volatile @Nullable OpenRecording open;
    private volatile boolean delivering;

    /** False once the user has stopped it, or saved it after its end. */
    private volatile boolean wanted = true;

    LiveRecording(
            String name,
            SnapshotPump.Opener opener,
            Recordings recordings,
            TextOptions options,
            LiveRecordings.Messages messages) {
        this.name = name;
        this.recordings = recordings;
        this.options = options;
        this.messages = messages;
        pump = new SnapshotPump(opener, this);
    }

    public ReadOnlyObjectProperty<LiveStatus> status() {
        return status;
    }

    /** Writes what has arrived, also during a pause and after the end. Not for the FX thread. */
    public void saveTo(OutputStream out) throws IOException {
        pump.saveTo(out);
        wanted = sourceStatus != LiveStatus.ENDED && wanted;
    }

    /** Whether its source ended by itself, and what arrived has not been saved since. */
    public boolean isOnlyCopy() {
        return hasEnded() && wanted;
    }

    /** While it is paused the window keeps its snapshot, and data goes on arriving. */
    public void togglePause() {
        paused = !paused;
        updateStatus();
        recordings.pacer().whenQuiet(this::showHeld);
    }

    public void stop() {
        wanted = false;
        pump.stop();
    }

    String name() {
        return name;
    }

    boolean isPaused() {
        return paused;
    }

    boolean hasEnded() {
        return sourceStatus == LiveStatus.ENDED;
    }

    /** Empty until the first snapshot has come. */
    Optional<OpenRecording> open() {
        return Optional.ofNullable(open);
    }

    /** The status bar shows the wait for the first snapshot, and cancelling it there closes the source. */
    void start(Background background, Runnable onCancelled) {
        pump.start();
        background.start("Waiting for " + name, _ -> awaitBeginning(onCancelled), _ -> {});
    }

    void close() {
        closed = true;
        held = null;
        pump.close();
        messages.closed();
        begun.countDown();
    }

    private boolean awaitBeginning(Runnable onCancelled) {
        try {
            begun.await();
        } catch (InterruptedException e) {
            Platform.runLater(onCancelled);
        }
        return true;
    }

    private void take(Workspace snapshot, Session.@Nullable Swap prepared, List<Finding> warnings) {
        if (closed) {
            return;
        }
        if (open == null) {
            open = recordings.add(snapshot);
            messages.opened(open);
            begun.countDown();
            delivering = false;
        } else {
            held = prepared == null ? open.session().prepare(snapshot) : prepared;
            recordings.pacer().whenQuiet(this::showHeld);
        }
        messages.checked(this, open, warnings);
    }

    private void showHeld() {
        Session.Swap swap = held;
        if (swap != null && open != null && !paused) {
            held = null;
            recordings.swap(open, swap);
        }
        delivering = false;
    }

    private void follow(LiveSource.Condition condition) {
        if (closed) {
            return;
        }
        sourceStatus = condition.status();
        updateStatus();
        if (!condition.message().isEmpty()) {
            messages.troubled(this, condition.message());
        }
    }

    private void updateStatus() {
        status.set(paused ? LiveStatus.PAUSED : sourceStatus);
    }

    /** False while the last snapshot is on its way to the screen. This and the next two are for the pump's thread. */
    boolean wantsSnapshot() {
        return !delivering;
    }

    /** Does the slow work. Checking the rules also fills the caches that the pages read. */
    void arrived(Workspace snapshot) {
        List<Finding> warnings = Findings.of(Scope.of(snapshot.combined()), options).stream()
                .filter(finding -> finding.recorded() && finding.severity() != Finding.Severity.INFO)
                .toList();
        OpenRecording shown = open;
        Session.Swap prepared = shown == null ? null : shown.session().prepare(snapshot);
        delivering = true;
        Platform.runLater(() -> take(snapshot, prepared, warnings));
    }

    void changed(LiveSource.Condition condition) {
        Platform.runLater(() -> follow(condition));
    }
}
