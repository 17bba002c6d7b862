package contrail.model.data.text;

/** Finds where a secret's value ends. Where that is in doubt, the later end is taken. */
final class SecretValues {
    private static final String AFTER_QUOTED = ",;&)]}>/";

    private SecretValues() {}

    /** Reads no further than the end that it returns, so a caller that goes on from there takes linear time. */
    static int end(String text, int start) {
        if (text.startsWith(Secrets.MASK, start)) {
            // A sentence may be masked again after its parts were, and must keep what follows them.
            return start + Secrets.MASK.length();
        }
        int quote = skip(text, start, "\\");
        if (isOneOf(text, quote, "\"'")) {
            return endOfQuoted(text, quote, quote - start);
        }
        return endOfUnquoted(text, isOneOf(text, start, "{[") ? endOfBrackets(text, start) : start);
    }

    /** The JVM joins its arguments with spaces and drops their quotes, so only an option or a new line ends a value. */
    static int endOfUnquoted(String text, int start) {
        int end = start;
        while (end < text.length() && !isOneOf(text, end, "\r\n") && !isSpaceBeforeOption(text, end)) {
            end++;
        }
        return end;
    }

    static int endOfWord(String text, int start) {
        int end = start;
        while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** The first position from this one on that holds none of the characters. */
    static int skip(String text, int start, String characters) {
        int end = start;
        while (isOneOf(text, end, characters)) {
            end++;
        }
        return end;
    }

    /** False outside the text. */
    static boolean isOneOf(String text, int at, String characters) {
        return at >= 0 && at < text.length() && characters.indexOf(text.charAt(at)) >= 0;
    }

    /** JSON inside a string has backslashes before its quotes, and the closing quote has as many as the opening one. */
    private static int endOfQuoted(String text, int opening, int escapes) {
        int backslashes = 0;
        for (int at = opening + 1; at < text.length(); at++) {
            boolean closes = text.charAt(at) == text.charAt(opening) && backslashes == escapes;
            if (closes && (endsWord(text, at + 1) || isOneOf(text, at + 1, AFTER_QUOTED))) {
                return at + 1;
            }
            backslashes = text.charAt(at) == '\\' ? backslashes + 1 : 0;
        }
        return text.length();
    }

    private static int endOfBrackets(String text, int opening) {
        int depth = 0;
        for (int at = opening; at < text.length(); at++) {
            if (isOneOf(text, at, "{[")) {
                depth++;
            } else if (isOneOf(text, at, "}]") && --depth == 0) {
                return at + 1;
            }
        }
        return text.length();
    }

    private static boolean endsWord(String text, int at) {
        return at == text.length() || Character.isWhitespace(text.charAt(at));
    }

    private static boolean isSpaceBeforeOption(String text, int at) {
        if (!text.startsWith(" -", at)) {
            return false;
        }
        int name = text.startsWith("-", at + 2) ? at + 3 : at + 2;
        return name < text.length() && Character.isLetter(text.charAt(name));
    }
}
