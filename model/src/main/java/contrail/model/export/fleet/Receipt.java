package contrail.model.export.fleet;

import contrail.model.export.catalog.SafeNames;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Says that some input is converted. It is written last, so a recording without a receipt is not in the data set.
 *
 * @param content the hash of the input
 * @param tablesByRecording for the ID of each recording that the input gave, the tables that have a file
 * @param replaces the hashes of earlier inputs that this one holds in full, such as a file before it grew
 */
public record Receipt(
        String content, List<Piece> pieces, Map<String, List<String>> tablesByRecording, List<String> replaces) {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9-]+");

    /** Names become paths, so a receipt that was tampered with is refused. */
    public Receipt {
        boolean idsArePlain = tablesByRecording.keySet().stream().allMatch(PLAIN.asMatchPredicate());
        boolean tablesAreSafe =
                tablesByRecording.values().stream().flatMap(List::stream).allMatch(SafeNames::isTable);
        if (!PLAIN.matcher(content).matches() || !idsArePlain || !tablesAreSafe) {
            throw new IllegalArgumentException("Not a safe name");
        }
        pieces = List.copyOf(pieces);
        replaces = List.copyOf(replaces);
    }

    public List<String> recordings() {
        return List.copyOf(tablesByRecording.keySet());
    }
}
