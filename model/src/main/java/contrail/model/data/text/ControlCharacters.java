package contrail.model.data.text;

/** Keeps text from a recording from steering a terminal, or from turning the text around it backwards. */
public final class ControlCharacters {
    private ControlCharacters() {}

    /** Each becomes a space. */
    public static String blanked(String text) {
        return blank(text, false);
    }

    /** Likewise, but tabs and the ends of lines stay. */
    public static String blankedWithinLines(String text) {
        return blank(text, true);
    }

    private static String blank(String text, boolean keepLayout) {
        char[] characters = text.toCharArray();
        for (int at = 0; at < characters.length; at++) {
            if (isControl(characters[at]) && !(keepLayout && isLayout(text, at))) {
                characters[at] = ' ';
            }
        }
        return new String(characters);
    }

    /** The two ranges hold the separators of lines and paragraphs, and the marks that set the direction of writing. */
    private static boolean isControl(char character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    private static boolean isLayout(String text, int at) {
        return text.charAt(at) == '\t' || text.charAt(at) == '\n' || text.startsWith("\r\n", at);
    }
}
