package contrail.app.search;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.LoggedLines;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.ControlCharacters;
import contrail.model.data.text.Secrets;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The peers, files and messages in a recording's events, each once. */
final class SearchedTexts {
    private static final int LONGEST = 300;

    /** The text has its secrets masked, so that a search cannot find them. Of equal events the first is the longest. */
    record Text(String text, String kind, EventRef longest) {}

    private SearchedTexts() {}

    /** Not for the FX thread. */
    static List<Text> of(Recording recording) {
        return recording.index(SearchedTexts.class, _ -> collect(recording.facts()));
    }

    private static List<Text> collect(Facts facts) {
        Map<String, Text> texts = new LinkedHashMap<>();
        for (Waits waits : facts.waits()) {
            if (waits.kind().state() == ThreadState.IO) {
                add(waits.table(), waits.subject(), waits.kind().isOnSocket() ? "Peer" : "File", texts);
            }
        }
        for (Exceptions exceptions : facts.all(Exceptions.class)) {
            add(exceptions.table(), exceptions.type(), "Exception", texts);
            add(exceptions.table(), exceptions.message(), "Message", texts);
        }
        for (LoggedLines lines : facts.all(LoggedLines.class)) {
            add(lines.table(), lines.table().column(LoggedLines.MESSAGE), "Log line", texts);
        }
        return List.copyOf(texts.values());
    }

    private static void add(EventTable table, Column ids, String kind, Map<String, Text> texts) {
        Int2IntOpenHashMap longestRows = new Int2IntOpenHashMap();
        for (int row = 0; row < table.size(); row++) {
            Cancellation.check();
            int id = ids.getInt(row);
            if (id > 0 && (!longestRows.containsKey(id) || table.duration(row) > table.duration(longestRows.get(id)))) {
                longestRows.put(id, row);
            }
        }
        longestRows.values().intStream().sorted().forEach(row -> {
            String masked =
                    ControlCharacters.blanked(Secrets.mask(table.symbols().text(ids.getInt(row), "")));
            Text text =
                    new Text(masked.substring(0, Math.min(masked.length(), LONGEST)), kind, new EventRef(table, row));
            texts.merge(
                    text.text, text, (one, other) -> other.longest.duration() > one.longest.duration() ? other : one);
        });
    }
}
