package contrail.app.recordings;

import contrail.app.investigation.Investigation;
import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.model.data.Notes;
import contrail.views.kit.Background;
import contrail.views.selection.Selection;
import contrail.views.selection.Session;
import java.nio.file.Path;
import java.util.Optional;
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
    private @Nullable Path investigation;
    private @Nullable Investigation investigationContent;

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

    /** For a recording that takes the place of another. */
    void inheritNotes(OpenRecording old) {
        Notes notes = session.notes().plus(old.session.notes());
        session.conclusion().set(notes.conclusion());
        selection().setBookmarks(notes.bookmarks());
        if (investigation == null && old.investigation != null) {
            investigation = old.investigation;
            session.savedNotes().set(old.session.savedNotes().get());
        }
    }

    void rename(String newName) {
        name.set(newName);
    }

    /** The investigation that it was opened from or last saved to. */
    public Optional<Path> investigation() {
        return Optional.ofNullable(investigation);
    }

    /** Notes the file, by its real path, and what it holds now. */
    public void setInvestigation(Path file, Investigation content) {
        investigation = file;
        investigationContent = content;
    }

    /** Whether the file is its investigation, and nobody else has changed that since. */
    public boolean isShowing(Path file, Investigation content) {
        return file.equals(investigation) && content.equals(investigationContent);
    }

    public LoadRange range() {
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
