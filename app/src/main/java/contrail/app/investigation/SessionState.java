package contrail.app.investigation;

import static java.util.Objects.requireNonNull;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.Notes;
import contrail.model.data.facts.MyCode;
import contrail.model.diagnosis.compare.Per;
import contrail.views.focus.Focus;
import contrail.views.selection.Selection;
import contrail.views.selection.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a session holds at one moment, in a form that any thread may read. */
public record SessionState(
        Notes notes,
        Scope scope,
        TimeRange zoom,
        Focus focus,
        @Nullable Scope baseline,
        Per per,
        @Nullable MyCode myCode) {
    public static SessionState of(Session session) {
        Selection selection = session.selection();
        return new SessionState(
                session.notes(),
                selection.scope().get(),
                selection.view().get(),
                selection.focus().get(),
                session.baseline().get(),
                session.per().get(),
                session.myCode().get());
    }

    /** The session is a new one, of the scope's recording. */
    public void applyTo(Session session) {
        Selection selection = session.selection();
        if (!scope.isWhole()) {
            selection.select(scope);
        }
        selection.show(zoom);
        selection.focus().set(focus);
        selection.setBookmarks(notes.bookmarks());
        session.conclusion().set(notes.conclusion());
        session.savedNotes().set(notes);
        session.per().set(per);
        session.baseline().set(baseline);
        session.myCode().set(myCode);
    }

    /**
     * Reads a little of each file, so it is not for the FX thread.
     *
     * @param other the baseline's source, if that is another recording
     * @param target where the investigation will be written
     */
    public Investigation store(Source source, @Nullable Source other, ZoneId zone, @Nullable String page, Path target)
            throws IOException {
        Path folder = requireNonNull(target.toAbsolutePath().getParent()).toRealPath();
        Investigation.StoredBaseline compared = null;
        if (baseline != null) {
            StoredRecording recording = other == null ? null : StoredRecording.of(other, folder);
            compared = new Investigation.StoredBaseline(recording, StoredScope.of(baseline), per.eventType());
        }
        List<Investigation.StoredBookmark> bookmarks = notes.bookmarks().stream()
                .map(mark -> new Investigation.StoredBookmark(EpochNanos.toInstant(mark.nanos()), mark.note()))
                .toList();
        return new Investigation(
                Investigation.VERSION,
                notes.conclusion(),
                bookmarks,
                StoredRecording.of(source, folder),
                StoredScope.of(scope),
                zoom.equals(scope.recording().extent()) ? null : StoredRange.of(zoom),
                StoredFocus.of(focus, scope.recording()),
                compared,
                zone,
                page,
                myCode == null ? null : myCode.prefixes());
    }
}
