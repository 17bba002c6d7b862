package contrail.views.kit;

import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Units;
import contrail.model.schema.Listing;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a report or of the details, however it is shown. Its text is raw: whoever shows it masks and escapes it,
 * and leaves out what is empty.
 */
public sealed interface Block {
    /** The height of a chart that only says why it is empty. */
    int EMPTY_HEIGHT = 200;

    /** The room for the caption of a figure. */
    int CAPTION_HEIGHT = 60;

    static Block note(String text) {
        return new Paragraph(Tone.MUTED, text);
    }

    static Block title(String text) {
        return new Heading(1, text);
    }

    static Block heading(String text) {
        return new Heading(3, text);
    }

    static Block sentence(String text) {
        return new Paragraph(Tone.PLAIN, text);
    }

    /** With the secrets masked in what the details show, unless the user has revealed them. */
    default Block masked(TextOptions options) {
        return switch (this) {
            case Heading(int level, String text) -> new Heading(level, options.shown(text));
            case Paragraph(Tone tone, String text) -> new Paragraph(tone, options.shown(text));
            case Pair pair -> new Pair(pair.name, options.shown(pair.value), pair.target);
            case Share share ->
                new Share(options.shown(share.name), share.state, share.nanos, share.totalNanos, share.example);
            case Stack stack -> new Stack(options.shown(stack.heading), stack.frames, options.shown(stack.copied));
            case Code code ->
                new Code(
                        options.shown(code.heading),
                        code.lines.stream().map(options::shown).toList(),
                        code.marked,
                        options.shown(code.copied));
            default -> this;
        };
    }

    /** What stands for a block that can be clicked where nothing can, as in a report. */
    default Block inert() {
        return switch (this) {
            case Pair pair -> new Pairs(List.of(Map.entry(pair.name, pair.value)));
            case Share share -> new Pairs(List.of(Map.entry(share.name, Units.duration(share.nanos))));
            case Stack stack -> Code.of(stack.heading, stack.copied.lines().toList());
            default -> this;
        };
    }

    default boolean isEmpty() {
        return switch (this) {
            case Paragraph paragraph -> paragraph.text.isEmpty();
            case Table table -> table.listing.rows().isEmpty();
            case Code code -> code.lines.isEmpty();
            case Stack stack -> stack.frames.isEmpty();
            default -> false;
        };
    }

    /** Level 1 names a recording, or what the details are about. */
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

    /** The value is a link if there is somewhere to go. */
    record Pair(String name, String value, @Nullable Focus target) implements Block {
        public Pair(String name, String value) {
            this(name, value, null);
        }
    }

    /** A bar of a state's colour. Its name is a link if it has an example. */
    record Share(
            String name,
            ThreadState state,
            long nanos,
            long totalNanos,
            @Nullable Example example) implements Block {
        public Share(String name, ThreadState state, long nanos, long totalNanos) {
            this(name, state, nanos, totalNanos, null);
        }
    }

    /** The threads that spent the time of a share, and the longest stretch of it. */
    record Example(ThreadFilter threads, Focus longest) {}

    /** Frames, innermost first. They are masked as they are shown. */
    record Stack(String heading, List<Frame> frames, String copied) implements Block {
        /** Copies in the form that IDEs link. */
        public static Stack of(String heading, List<Frame> frames) {
            return new Stack(
                    heading,
                    frames,
                    frames.stream().map(frame -> "\tat " + frame + "\n").collect(Collectors.joining()));
        }
    }

    /** Lines that can be copied. The marked ones are the user's own code. */
    record Code(String heading, List<String> lines, Set<String> marked, String copied) implements Block {
        public static Code of(String heading, Collection<String> lines) {
            return new Code(heading, List.copyOf(lines), Set.of(), String.join("\n", lines));
        }
    }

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
