package contrail.model.data;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the user has added to a recording.
 *
 * @param conclusion may be empty
 * @param bookmarks in order of time
 */
public record Notes(String conclusion, List<Bookmark> bookmarks) {
    public static final Notes NONE = new Notes("", List.of());

    /** Without the bookmarks that have no note. It is what the user would mind losing. */
    public Notes written() {
        return new Notes(
                conclusion.strip(),
                bookmarks.stream().filter(mark -> !mark.note().isEmpty()).toList());
    }

    /** Both conclusions, and the bookmarks of both. */
    public Notes plus(Notes other) {
        List<Bookmark> all = Stream.concat(bookmarks.stream(), other.bookmarks.stream())
                .sorted(Comparator.comparingLong(Bookmark::nanos))
                .toList();
        String separator = conclusion.isEmpty() || other.conclusion.isEmpty() ? "" : "\n\n";
        return new Notes(conclusion + separator + other.conclusion, all);
    }
}
