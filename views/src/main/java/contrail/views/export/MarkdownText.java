package contrail.views.export;

import contrail.model.data.text.ControlCharacters;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes any text safe to stand in Markdown as itself. */
final class MarkdownText {
    private static final Pattern BLANK = Pattern.compile("[\\p{Z}\\p{Cs}\\s]+");

    /** Stops at the characters that would end a code span or a table's cell. */
    private static final Pattern WORD = Pattern.compile("[^ `|\\\\]+");

    /** Trackers find links, mentions, issue numbers and emoji after they have undone escapes, but not in code. */
    private static final Pattern LIVE =
            Pattern.compile("(?i)@|://|www\\.|mailto:|[#!]\\d|gh-\\d|:[a-z_+-][\\w+-]{0,40}:");

    private static final Pattern MARKUP = Pattern.compile("[\\\\*_\\[\\]<>&|~#$]");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private MarkdownText() {}

    /** One line, for a paragraph, a heading or a cell. */
    static String inline(String text) {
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
    static String fenced(List<String> lines) {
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
