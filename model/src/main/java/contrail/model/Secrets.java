package contrail.model;

import contrail.model.table.EventTable;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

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

    private Secrets() {}

    /** For a command line, or any text that may quote one. */
    public static String mask(String text) {
        String masked = text;
        for (Pattern pattern : List.of(ASSIGNMENT, OPTION, URL)) {
            masked = pattern.matcher(masked).replaceAll("$1" + MASK);
        }
        return masked;
    }

    /** A text field of an event, as it may be shown. */
    public static @Nullable String maskedText(EventTable table, String field, int row) {
        String text = table.text(field, row);
        if (text == null) {
            return null;
        }
        boolean hidden = field.equals("value")
                && switch (table.type().privacy()) {
                    case ORDINARY -> false;
                    case ENVIRONMENT -> true;
                    case KEY_AND_VALUE ->
                        NAME.matcher(Objects.requireNonNullElse(table.text("key", row), ""))
                                .find();
                };
        return hidden ? MASK : mask(text);
    }
}
