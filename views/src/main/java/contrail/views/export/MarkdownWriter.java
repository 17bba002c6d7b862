package contrail.views.export;

import contrail.model.TextOptions;
import contrail.model.data.text.ControlCharacters;
import contrail.model.schema.ValueType;
import contrail.views.kit.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a report as CommonMark with GitHub's tables. */
final class MarkdownWriter {
    /** Stops at the characters that would end a code span or a table's cell. */
    private static final Pattern WORD = Pattern.compile("[^ `|\\\\]+");

    private static final Pattern MARKUP = Pattern.compile("[\\\\*_\\[\\]<>&|~#$]");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final List<String> paragraphs = new ArrayList<>();
    private final TextOptions options;
    private final Function<Block.Figure, String> imageLinks;

    private MarkdownWriter(TextOptions options, Function<Block.Figure, String> imageLinks) {
        this.options = options;
        this.imageLinks = imageLinks;
    }

    /** The function is asked once for the address of each figure, in their order. */
    static String write(List<Block> blocks, TextOptions options, Function<Block.Figure, String> imageLinks) {
        MarkdownWriter writer = new MarkdownWriter(options, imageLinks);
        blocks.forEach(writer::add);
        return writer.paragraphs.stream()
                .filter(paragraph -> !paragraph.isEmpty())
                .collect(Collectors.joining("\n\n", "", "\n"));
    }

    private void add(Block block) {
        if (block.isEmpty()) {
            return;
        }
        switch (block) {
            case Block.Heading(int level, String text) -> paragraphs.add("#".repeat(level) + " " + inline(text));
            case Block.Paragraph(Block.Tone tone, String text) ->
                paragraphs.add(tone == Block.Tone.LEAD ? bold(text) : inline(text));
            case Block.Callout callout -> {
                paragraphs.add(bold(callout.title())
                        + (callout.label().isEmpty() ? "" : " (" + inline(callout.label()) + ")"));
                paragraphs.add(inline(callout.detail()));
            }
            case Block.Quote(String text) ->
                paragraphs.add(options.forNotes()
                        .shown(text)
                        .lines()
                        .map(MarkdownWriter::oneLine)
                        .filter(line -> !line.isEmpty())
                        .collect(Collectors.joining("\n>\n> ", "> ", "")));
            case Block.Figure figure ->
                paragraphs.add("![" + inline(figure.chart().title()) + "](" + imageLinks.apply(figure) + ")");
            case Block.Table table -> paragraphs.addAll(List.of(subheading(table.heading()), table(table)));
            case Block.Pairs pairs ->
                paragraphs.add(pairs.values().stream()
                        .map(pair -> "- " + bold(pair.getKey() + ":") + " " + inline(pair.getValue()))
                        .collect(Collectors.joining("\n")));
            case Block.Pair _, Block.Share _, Block.Stack _ -> add(block.inert());
            case Block.Code code ->
                paragraphs.addAll(List.of(
                        subheading(code.heading()),
                        fenced(code.lines().stream().map(options::shown).toList())));
            case Block.Fold(String title, List<Block> blocks) -> {
                paragraphs.add(
                        "<details><summary>" + title.replace("&", "&amp;").replace("<", "&lt;") + "</summary>");
                blocks.forEach(this::add);
                paragraphs.add("</details>");
            }
        }
    }

    private String subheading(String text) {
        return text.isEmpty() ? "" : "### " + inline(text);
    }

    private String table(Block.Table table) {
        List<String> lines = new ArrayList<>();
        lines.add(row(table.listing().shownColumns().stream().map(column -> inline(column.title()))));
        lines.add(row(table.listing().shownColumns().stream()
                .map(column -> column.type() == ValueType.TEXT ? "---" : "--:")));
        table.cells(options).forEach(cells -> lines.add(row(cells.stream().map(this::inline))));
        return String.join("\n", lines);
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |"));
    }

    private String bold(String text) {
        String safe = inline(text);
        return safe.isEmpty() ? "" : "**" + safe + "**";
    }

    private String inline(String text) {
        return oneLine(options.shown(text));
    }

    private static final Pattern BLANK = Pattern.compile("[\\p{Z}\\p{Cs}\\s]+");

    /** Trackers find links, mentions, issue numbers and emoji after they have undone escapes, but not in code. */
    private static final Pattern LIVE =
            Pattern.compile("(?i)@|://|www\\.|mailto:|[#!]\\d|gh-\\d|:[a-z_+-][\\w+-]{0,40}:");

    /** Makes any text safe to stand as itself in a paragraph, a heading or a cell. */
    private static String oneLine(String text) {
        String line =
                BLANK.matcher(ControlCharacters.blanked(text)).replaceAll(" ").strip();
        StringBuilder result = new StringBuilder();
        Matcher words = WORD.matcher(line);
        int done = 0;
        while (words.find()) {
            if (LIVE.matcher(words.group()).find()) {
                result.append(escaped(line.substring(done, words.start())))
                        .append('`')
                        .append(words.group())
                        .append('`');
                done = words.end();
            }
        }
        result.append(escaped(line.substring(done)));
        // At the start of a line these would begin a list or a rule, or underline a heading.
        return result.toString().replaceFirst("^[-+=]", "\\\\$0").replaceFirst("^(\\d+)([.)])(?= |$)", "$1\\\\$2");
    }

    /** The fence is longer than any run of backticks in the lines. */
    private static String fenced(List<String> lines) {
        String body = lines.stream()
                .map(line -> ControlCharacters.blanked(line).replaceAll("\\p{Cs}", " "))
                .collect(Collectors.joining("\n"));
        int longest = BACKTICKS
                .matcher(body)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        return fence + "\n" + body + "\n" + fence;
    }

    /** An escaped backtick could still join the one that opens a code span, so it is written as an entity. */
    private static String escaped(String text) {
        return MARKUP.matcher(text).replaceAll("\\\\$0").replace("`", "&#96;");
    }
}
