package contrail.model;

import java.util.regex.Pattern;

/** Keeps text from a recording from steering a terminal, or from turning the text around it backwards. */
public final class ControlCharacters {
    private static final String CONTROLS = "\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}";
    private static final Pattern ALL = Pattern.compile("[" + CONTROLS + "]");
    private static final Pattern BESIDE_LAYOUT = Pattern.compile("(?!\\r\\n|[\\t\\n])[" + CONTROLS + "]");

    private ControlCharacters() {}

    /** Each becomes a space. */
    public static String blanked(String text) {
        return ALL.matcher(text).replaceAll(" ");
    }

    /** Likewise, but tabs and the ends of lines stay. */
    public static String blankedWithinLines(String text) {
        return BESIDE_LAYOUT.matcher(text).replaceAll(" ");
    }
}
