package contrail.views.pages.overview;

import java.util.HashMap;
import java.util.Map;

/** Decides how much of a ranked list of findings is shown where it shares a page with a chart. */
final class Folding {
    private static final int CARDS_IN_LITTLE_ROOM = 3;
    private static final int CARDS_IN_MUCH_ROOM = 5;

    /** By position, whether the user has opened or closed a card. */
    private final Map<Integer, Boolean> opened = new HashMap<>();

    private boolean isRoomy;
    private boolean listsAll;

    /** Returns whether that changes anything. */
    boolean setRoomy(boolean roomy) {
        boolean changes = roomy != isRoomy;
        isRoomy = roomy;
        return changes;
    }

    /** How many of the findings have a card while the list is folded. One more takes no more room than the link to it. */
    int fewest(int findings) {
        int room = isRoomy ? CARDS_IN_MUCH_ROOM : CARDS_IN_LITTLE_ROOM;
        return findings <= room + 1 ? findings : room;
    }

    boolean listsAll() {
        return listsAll;
    }

    void toggleList() {
        listsAll = !listsAll;
    }

    /** The leading card is the verdict, or the one that the user has selected. */
    FindingCard.Extent extent(int position, boolean leads) {
        if (opened.getOrDefault(position, leads && isRoomy)) {
            return FindingCard.Extent.ALL;
        }
        return leads ? FindingCard.Extent.TITLE : FindingCard.Extent.LINE;
    }

    void toggle(int position, boolean leads) {
        opened.put(position, extent(position, leads) != FindingCard.Extent.ALL);
    }
}
