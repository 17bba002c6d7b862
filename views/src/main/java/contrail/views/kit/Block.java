package contrail.views.kit;

import contrail.model.TextOptions;
import contrail.model.data.text.Units;
import contrail.model.schema.Listing;
import contrail.views.draw.Chart;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A piece of a report, whatever it is written as. Its text is raw: the writers mask and escape it, and leave out what is empty. */
public sealed interface Block {
    /** The height of a chart that only says why it is empty. */
    int EMPTY_HEIGHT = 200;

    /** The room for the caption of a figure. */
    int CAPTION_HEIGHT = 60;

    static Block note(String text) {
        return new Paragraph(Tone.MUTED, text);
    }

    default boolean isEmpty() {
        return switch (this) {
            case Paragraph paragraph -> paragraph.text.isEmpty();
            case Table table -> table.listing.rows().isEmpty();
            case Code code -> code.lines.isEmpty();
            default -> false;
        };
    }

    /** Level 1 names a recording. */
    record Heading(int level, String text) implements Block {}

    record Paragraph(Tone tone, String text) implements Block {}

    /** A statement with its explanation, which may be empty. The label says what kind it is. */
    record Callout(Tone tone, String label, String title, String detail) implements Block {}

    /** The user's own words, whose line breaks are kept. */
    record Quote(String text) implements Block {}

    record Figure(Chart chart, int height) implements Block {}

    /** A table with a title shows its first rows. One without has a heading of its own, and shows all. */
    record Table(Listing<?> listing) implements Block {
        private static final int MOST_ROWS = 15;

        public String heading() {
            int rows = listing.rows().size();
            return listing.title()
                    + (rows > shownRows() ? " (first " + MOST_ROWS + " of " + Units.count(rows) + ")" : "");
        }

        public List<List<String>> cells(TextOptions options) {
            return cells(listing, shownRows(), options);
        }

        private int shownRows() {
            return listing.title().isEmpty() ? Integer.MAX_VALUE : MOST_ROWS;
        }

        private static <T> List<List<String>> cells(Listing<T> listing, int rows, TextOptions options) {
            return listing.rows().stream()
                    .limit(rows)
                    .map(row -> listing.shownColumns().stream()
                            .map(column -> column.format(row, options))
                            .toList())
                    .toList();
        }
    }

    record Pairs(List<Map.Entry<String, String>> values) implements Block {}

    /** The marked lines are the user's own code. */
    record Code(String heading, List<String> lines, Set<String> marked) implements Block {}

    /** A section that the reader has to open. */
    record Fold(String title, List<Block> blocks) implements Block {}

    enum Tone {
        PLAIN,
        LEAD,
        MUTED,
        CALM,
        INFO,
        WARNING,
        CRITICAL
    }
}
