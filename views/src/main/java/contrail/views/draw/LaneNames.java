package contrail.views.draw;

import contrail.model.TextOptions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shortens the names of lanes so that what tells each from the most similar one stays. */
public final class LaneNames {
    private static final String ELLIPSIS = "…";
    private static final String SEPARATORS = " -_:/#@";

    /** The share of the room that the start of a name gets when the part that matters is in its middle. */
    private static final double SHORT_HEAD = 0.3;

    /** A cut moves by at most this many characters to fall between words. */
    private static final int LONGEST_MOVE = 10;

    private static final int SHORTEST_SHARED_START = 8;

    private final List<String> sorted;

    public LaneNames(Stream<String> names) {
        sorted = names.distinct().sorted().toList();
    }

    /**
     * How many characters can go from the start of all these names. The word before their first difference stays, as in
     * "exec-17". It is 0 where that would save next to nothing.
     */
    public static int sharedStart(List<String> names) {
        String first = names.getFirst();
        int shared = first.length();
        for (String name : names) {
            int difference = Arrays.mismatch(first.toCharArray(), name.toCharArray());
            shared = difference < 0 ? shared : Math.min(shared, difference);
        }
        int start = shared;
        while (start > 0 && !Character.isLetter(first.charAt(start - 1))) {
            start--;
        }
        while (start > 0 && SEPARATORS.indexOf(first.charAt(start - 1)) < 0) {
            start--;
        }
        boolean differ = !names.stream().allMatch(first::equals);
        return differ && start >= SHORTEST_SHARED_START ? start : 0;
    }

    /** Draws the name as plain text, fitted into the room. */
    public void draw(Drawing drawing, String name, Box room) {
        TextStyle style = TextStyle.of(drawing.palette().text());
        drawing.text(fitted(name, drawing.display().text(), style, room.width()), room, style);
    }

    /** The name if it fits. Otherwise its middle is left out, unless that is where it differs. */
    public String fitted(String name, TextOptions options, TextStyle style, double room) {
        // Masking comes first, since a secret is no longer recognised once its key is cut.
        String text = options.shown(name);
        if (style.width(text) <= room) {
            return text;
        }
        String head = head(text, style, room / 2);
        int tailStart = startOfTail(text, style, room - style.width(head));
        int difference = firstDifference(name);
        if (difference < head.length() - ELLIPSIS.length()) {
            return head + text.substring(startOfNextWord(text, tailStart, text.length() - 1));
        } else if (difference >= tailStart) {
            return head + text.substring(startOfNextWord(text, tailStart, Math.min(difference, text.length() - 1)));
        }
        String shortHead = head(text, style, room * SHORT_HEAD);
        String rest = text.substring(startOfWord(text, difference));
        return shortHead + Typeface.elide(rest, style.size(), style.isBold(), room - style.width(shortHead));
    }

    /** The names that share the longest start with a name are its neighbours in sorted order. */
    private int firstDifference(String name) {
        int position = Collections.binarySearch(sorted, name);
        int difference = 0;
        for (int neighbour : new int[] {position - 1, position + 1}) {
            if (neighbour >= 0 && neighbour < sorted.size()) {
                difference = Math.max(
                        difference,
                        Arrays.mismatch(
                                name.toCharArray(), sorted.get(neighbour).toCharArray()));
            }
        }
        return difference;
    }

    /** The start of the text and an ellipsis. */
    private static String head(String text, TextStyle style, double room) {
        String cut = Typeface.elide(text, style.size(), style.isBold(), room);
        if (cut.isEmpty()) {
            return cut;
        }
        int end = cut.length() - ELLIPSIS.length();
        int word = startOfWord(text, end);
        boolean afterSeparator = word > 1 && startsWord(text, word);
        return text.substring(0, afterSeparator ? word - 1 : end) + ELLIPSIS;
    }

    private static int startOfTail(String text, TextStyle style, double room) {
        int start = text.length();
        while (start > 0 && style.width(text.substring(text.offsetByCodePoints(start, -1))) <= room) {
            start = text.offsetByCodePoints(start, -1);
        }
        return start;
    }

    private static int startOfWord(String text, int index) {
        int start = index;
        while (start > Math.max(0, index - LONGEST_MOVE) && !startsWord(text, start)) {
            start--;
        }
        return start;
    }

    /** The index itself if no word starts soon after it and by the limit. */
    private static int startOfNextWord(String text, int index, int limit) {
        return IntStream.rangeClosed(index, Math.min(limit, index + LONGEST_MOVE))
                .filter(start -> startsWord(text, start))
                .findFirst()
                .orElse(index);
    }

    private static boolean startsWord(String text, int index) {
        return index == 0 || SEPARATORS.indexOf(text.charAt(index - 1)) >= 0;
    }
}
