package contrail.views.export;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** A piece of a report, whatever it is written as. Its text is raw: the writers mask and escape it. */
sealed interface Block {
    /** Level 1 names a recording. */
    record Heading(int level, String text) implements Block {}

    record Paragraph(Tone tone, String text) implements Block {}

    /** A statement with its explanation, which may be empty. The label says what kind it is. */
    record Callout(Tone tone, String label, String title, String detail) implements Block {}

    /** The user's own words, whose line breaks are kept. */
    record Quote(String text) implements Block {}

    record Figure(Sheet sheet) implements Block {}

    record Column(String title, boolean numeric) {}

    record Table(List<Column> columns, List<List<String>> rows) implements Block {}

    record Pairs(List<Map.Entry<String, String>> values) implements Block {}

    /** The marked lines are the user's own code. */
    record Code(List<String> lines, Set<String> marked) implements Block {}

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
