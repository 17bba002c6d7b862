package contrail.app.recordings;

import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.views.kit.Background;
import contrail.views.selection.Selection;
import contrail.views.selection.Session;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** A session in the window, with its name there and what is needed to read it again. */
public final class OpenRecording {
    private final Session session;
    private final LoadRange range;
    private final StringProperty name;
    private Background.@Nullable Work replacing;

    OpenRecording(Workspace workspace, LoadRange range) {
        this.range = range;
        session = new Session(workspace);
        name = new SimpleStringProperty(workspace.combined().name());
    }

    public Session session() {
        return session;
    }

    /** The current snapshot. */
    public Workspace workspace() {
        return session.workspace().getValue();
    }

    public Recording recording() {
        return workspace().combined();
    }

    public Selection selection() {
        return session.selection();
    }

    /** Tells it apart from the other open recordings, and so may change when they do. */
    public ReadOnlyStringProperty name() {
        return name;
    }

    void rename(String newName) {
        name.set(newName);
    }

    LoadRange range() {
        return range;
    }

    /** Notes the work that makes the next snapshot. Earlier work of that kind is cancelled. */
    void awaitSnapshot(Background.Work work) {
        stopAwaitingSnapshot();
        replacing = work;
    }

    void stopAwaitingSnapshot() {
        if (replacing != null) {
            replacing.cancel();
            replacing = null;
        }
    }
}
