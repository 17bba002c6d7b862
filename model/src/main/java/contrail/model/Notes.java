package contrail.model;

import java.util.List;

/**
 * What the user has added to a recording.
 *
 * @param conclusion may be empty
 * @param bookmarks in order of time
 */
public record Notes(String conclusion, List<Bookmark> bookmarks) {
    public static final Notes NONE = new Notes("", List.of());
}
