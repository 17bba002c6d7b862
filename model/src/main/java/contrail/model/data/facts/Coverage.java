package contrail.model.data.facts;

import contrail.model.data.table.Column;
import java.util.List;

/**
 * What a recording can say about a topic.
 *
 * @param recorded true if there is data, or the settings show that there would be had anything happened
 * @param thresholdNanos shorter events were dropped; 0 for no threshold, {@code Column.ABSENT} if not recorded
 * @param advice a sentence with the option that records the topic, or that says this source cannot
 * @param caveats sentences on what the data leaves out although it was recorded
 */
public record Coverage(boolean recorded, long thresholdNanos, String advice, List<String> caveats, boolean isPossible) {
    public Coverage(boolean recorded, long thresholdNanos, String advice, List<String> caveats) {
        this(recorded, thresholdNanos, advice, caveats, true);
    }

    /** For a topic that this VM or kind of file can never have. */
    public static Coverage impossible(String advice) {
        return new Coverage(false, Column.ABSENT, advice, List.of(), false);
    }

    public static Coverage missing(String advice) {
        return new Coverage(false, Column.ABSENT, advice, List.of());
    }
}
