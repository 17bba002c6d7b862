package contrail.model;

import static java.util.Objects.requireNonNullElse;

import contrail.model.table.EventRef;
import contrail.model.table.Field;
import java.util.List;
import java.util.regex.Pattern;

/** Hides the values of settings and arguments whose names look secret, and passwords inside URLs. */
public final class Secrets {
    public static final String MASK = "••••••";

    private static final String WORDS =
            "(?:passw(?:or)?d|passphrase|pass(?![a-z])|pwd|secret|token|credentials?|(?:api|access|private|license|secret)[._-]?key|[._-]key(?![a-z])|auth(?![a-z])|authorization)";
    private static final String VALUE = "(?:\"[^\"]*+\"|'[^']*+'|\\S++)";
    private static final Pattern NAME = Pattern.compile("(?i)" + WORDS);
    private static final Pattern ASSIGNMENT = Pattern.compile("(?i)(" + WORDS + "[\\w.-]{0,40}=)" + VALUE);
    private static final Pattern OPTION =
            Pattern.compile("(?i)((?<!\\S)--?[\\w.-]{0,40}?" + WORDS + " +)(?!-)" + VALUE);
    private static final Pattern URL = Pattern.compile("(://[^/:@\\s]{0,200}:)[^/@\\s]{1,200}(?=@)");

    private static final Pattern OPTION_START = Pattern.compile("(?<!\\S)-");

    /** A value that is shown only when the user reveals secrets. */
    public record Secret(String value) {}

    private Secrets() {}

    /** For a command line, or any text that may quote one. */
    static String mask(String text) {
        boolean hasOption = text.contains(" ") && OPTION_START.matcher(text).find();
        if (text.indexOf('=') < 0 && text.indexOf('@') < 0 && !hasOption) {
            return text;
        }
        String masked = text;
        for (Pattern pattern : List.of(ASSIGNMENT, OPTION, URL)) {
            masked = pattern.matcher(masked).replaceAll("$1" + MASK);
        }
        return masked;
    }

    /** Whether the whole value of an event's field is private, as that of an environment variable is. */
    public static boolean isSecret(EventRef event, Field field) {
        if (!field.name().equals("value")) {
            return false;
        }
        return switch (event.table().type().privacy()) {
            case ORDINARY -> false;
            case ENVIRONMENT -> true;
            case KEY_AND_VALUE ->
                NAME.matcher(requireNonNullElse(event.table().text("key", event.row()), ""))
                        .find();
        };
    }
}
