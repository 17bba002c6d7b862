package contrail.app.investigation;

import contrail.model.TextOptions;
import contrail.model.data.Notes;
import java.util.stream.Collectors;

/** Notes as plain text, for when their recording cannot be shown. */
public final class NotesText {
    private NotesText() {}

    /** Empty if there are none. */
    public static String of(Notes notes, TextOptions options) {
        String bookmarks = notes.bookmarks().stream()
                .map(mark -> options.dateTime(mark.nanos()) + " " + options.zoneAt(mark.nanos()) + "  " + mark.note())
                .collect(Collectors.joining("\n"));
        return (notes.conclusion().strip() + "\n\n" + bookmarks).strip();
    }
}
