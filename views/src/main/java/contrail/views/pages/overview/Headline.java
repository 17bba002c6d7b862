package contrail.views.pages.overview;

import contrail.model.rules.Finding;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A finding's title, taken apart into the sentence that is shown loudly and the rest, which may be empty. */
public record Headline(String first, String rest) {
    /** A full stop inside a name or a number has no space after it. */
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[^.]\\.) +(?=\\S)");

    public static Headline of(Finding finding) {
        return of(finding.title());
    }

    static Headline of(String title) {
        Matcher end = SENTENCE_END.matcher(title);
        while (end.find()) {
            String first = title.substring(0, end.start());
            boolean isInQuotes =
                    first.chars().filter(character -> character == '"').count() % 2 == 1;
            if (!isInQuotes) {
                return new Headline(first, title.substring(end.end()));
            }
        }
        return new Headline(title, "");
    }
}
