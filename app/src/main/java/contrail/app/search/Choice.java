package contrail.app.search;

import contrail.model.data.text.Names;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A line of the picker.
 *
 * @param note shown dimmed at the right, such as what kind of thing it is
 */
public record Choice(String name, String note, Runnable action) {
    /** The choices whose names hold every word of the query, the closest first. */
    static List<Choice> best(Stream<Choice> choices, String query, int most) {
        List<String> words = List.of(query.split(" ", -1));
        return choices.filter(choice -> words.stream().allMatch(word -> Names.contains(choice.name, word)))
                .sorted(closestFirst(query))
                .limit(most)
                .toList();
    }

    /** An equal name comes first, then those that start with the query. */
    static Comparator<Choice> closestFirst(String query) {
        Comparator<Choice> equalFirst = Comparator.comparing(choice -> !choice.name.equalsIgnoreCase(query));
        return equalFirst.thenComparing(choice -> !choice.name.regionMatches(true, 0, query, 0, query.length()));
    }
}
