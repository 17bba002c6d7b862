package contrail.model.data.text;

import static contrail.model.data.text.SecretValues.isOneOf;
import static contrail.model.data.text.SecretValues.skip;

import java.util.BitSet;
import java.util.regex.Pattern;

/** Finds the values that follow a secret-looking name: in settings, options, headers, JSON and XML. */
final class NamedSecrets {
    private static final String WORDS = "(?:passw(?:or)?d|passphrase|passcode|pwd|secret|token|credentials?|cookie"
            + "|authorization|signature|session[._-]?id|(?:api|access|private|license)[._-]?key"
            + "|(?:pass|auth|key|creds?|jwt|pw|(?<![a-z])sig)(?-i:(?![a-z])))";

    private static final Pattern ANYWHERE = Pattern.compile("(?i)" + WORDS);
    private static final Pattern AT_END = Pattern.compile("(?i)" + WORDS + "s?$");
    private static final Pattern USER_OPTION = Pattern.compile("-[uU][\\w.-]*+|--?(?:proxy-)?user(?:name)?");
    private static final Pattern PORT_OR_LINE = Pattern.compile("\\d{1,5}+(?!\\w)");
    private static final String BLANKS = " \t";
    private static final String CLOSERS = "\\\"']";

    private final String text;
    private final BitSet hidden;
    private boolean afterUserOption;

    private NamedSecrets(String text, BitSet hidden) {
        this.text = text;
        this.hidden = hidden;
    }

    /** Sets the positions of the values. */
    static void mark(String text, BitSet hidden) {
        NamedSecrets secrets = new NamedSecrets(text, hidden);
        int at = 0;
        while (at < text.length()) {
            int end = secrets.endOfName(at);
            at = end == at ? at + 1 : secrets.afterName(at, end);
        }
    }

    static boolean looksSecret(String name) {
        return ANYWHERE.matcher(name).find();
    }

    private int endOfName(int start) {
        int end = start;
        while (end < text.length() && (Character.isLetterOrDigit(text.charAt(end)) || isOneOf(text, end, "_.-"))) {
            end++;
        }
        return end;
    }

    /** Hides the name's value if it is secret, and returns where to go on. */
    private int afterName(int start, int end) {
        int closed = skip(text, end, CLOSERS);
        int sign = skip(text, closed, BLANKS);
        if (isOption(start)) {
            int next = afterOption(start, end);
            if (next > end) {
                return next;
            }
        }
        if (isOneOf(text, sign, "=")) {
            return looksSecret(text.substring(start, end)) ? hideAssigned(sign + 1) : end;
        } else if (isOneOf(text, sign, ":")) {
            return isSecretBeforeColon(start, end, sign) ? hideAssigned(sign + 1) : end;
        } else if (text.regionMatches(true, end, "%3D", 0, 3)) {
            return looksSecret(text.substring(start, end)) ? hideValue(end + 3) : end;
        } else if (isOneOf(text, start - 1, "<") && isOneOf(text, end, ">")) {
            return looksSecret(text.substring(start, end)) ? hideAssigned(end + 1) : end;
        }
        hideToken(start, end);
        return end;
    }

    private boolean isOption(int start) {
        return text.charAt(start) == '-' && (start == 0 || isOneOf(text, start - 1, " \t\n\"'[="));
    }

    /** The value is the next argument, which in a list comes after a comma. */
    private int afterOption(int start, int end) {
        String option = text.substring(start, end);
        int argument = skip(text, skip(text, end, CLOSERS), ", \t");
        boolean separate = isOneOf(text, argument - 1, ", \t") && !isOneOf(text, argument, "=");
        if (USER_OPTION.matcher(option).matches()) {
            afterUserOption = true;
            return hideAfterUser(separate ? argument : end);
        } else if (afterUserOption && option.startsWith("-p") && !option.equals("-port") && !looksSecret(option)) {
            return hideValue(option.length() == 2 && separate ? argument : start + 2);
        } else if (separate && !text.startsWith("--", argument) && looksSecret(option)) {
            return hideValue(argument);
        }
        return end;
    }

    /** As in "-u admin:password". */
    private int hideAfterUser(int user) {
        int at = skip(text, user, "=\"'");
        do {
            at = endOfName(skip(text, at, "@\\"));
        } while (isOneOf(text, at, "@\\"));
        return isOneOf(text, at, ":") ? hideValue(at + 1) : 0;
    }

    /** A bare name must end in the word, since a colon also follows classes, hosts and methods. */
    private boolean isSecretBeforeColon(int start, int end, int colon) {
        String name = text.substring(start, end);
        if (isOneOf(text, end, CLOSERS)) {
            return looksSecret(name);
        }
        boolean number =
                PORT_OR_LINE.matcher(text).region(colon + 1, text.length()).lookingAt();
        boolean portOrLine = number && !name.equalsIgnoreCase("password");
        return !portOrLine
                && !isOneOf(text, colon + 1, ":")
                && AT_END.matcher(name).find();
    }

    /** A bearer token and a JSON web token need no name to be recognised. */
    private void hideToken(int start, int end) {
        if (text.regionMatches(true, start, "Bearer ", 0, "Bearer ".length())) {
            int token = skip(text, end, BLANKS);
            hidden.set(token, SecretValues.endOfWord(text, token));
        } else if (text.startsWith("eyJ", start) && text.substring(start, end).contains(".eyJ")) {
            hidden.set(start, end);
        }
    }

    private int hideAssigned(int afterSign) {
        int onNextLine = skip(text, afterSign, " \t\r\n");
        if (isOneOf(text, onNextLine, "\"'")) {
            return hideValue(onNextLine);
        }
        int value = skip(text, afterSign, BLANKS);
        boolean empty = value > afterSign && isOneOf(text, value, "-") && isOneOf(text, afterSign - 1, "=");
        return empty ? value : hideValue(value);
    }

    private int hideValue(int start) {
        int end = SecretValues.end(text, start);
        hidden.set(start, end);
        return end;
    }
}
