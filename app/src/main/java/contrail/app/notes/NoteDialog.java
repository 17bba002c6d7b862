package contrail.app.notes;

import contrail.app.editors.Editors;
import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.model.data.Bookmark;
import contrail.views.selection.Selection;
import javafx.scene.control.TextField;

/** Asks for the note of a bookmark, whenever the active recording's selection wants one. */
public final class NoteDialog {
    private final Forms forms;

    private NoteDialog(Forms forms) {
        this.forms = forms;
    }

    public static void install(Forms forms, Editors editors) {
        NoteDialog dialog = new NoteDialog(forms);
        editors.activeRecording().flatMap(open -> open.selection().annotating()).subscribe((_, mark) -> {
            if (mark != null) {
                editors.current().ifPresent(open -> dialog.show(open.selection(), mark));
            }
        });
    }

    private void show(Selection selection, Bookmark mark) {
        boolean isNew = !selection.bookmarks().get().contains(mark);
        Form form = forms.create(
                isNew ? "Add Bookmark" : "Edit Bookmark",
                "The bookmark is at " + forms.display().time(mark.nanos()) + ".");
        TextField note = form.field("Note", mark.note());
        note.setPrefColumnCount(32);
        form.show(
                isNew ? "Add" : "Change",
                () -> selection.replaceBookmark(
                        mark, new Bookmark(mark.nanos(), note.getText().strip())));
    }
}
