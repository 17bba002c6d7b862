package contrail.model.data.text;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the credentials that stand before the "@" of an address. They may hold that sign too, so its last one counts. */
final class AddressSecrets {
    /** What credentials follow: a scheme, Oracle's driver, or a user as in "scott/password@host". */
    private static final Pattern OPENING = Pattern.compile(
            "://(?!/)|(?i:jdbc:oracle:)\\w{1,10}+:|(?<![^\\s=\"'])(?!jdbc:)\\w{1,64}+[/:](?=[^\\s/:@]{1,200}+@(?!(?:0x)?\\p{XDigit}{4,16}+\\b))");

    /** A colon that no port follows begins a password, which may go on after a space. */
    private static final Pattern USER_AND_PASSWORD =
            Pattern.compile("[\\w.%-]{1,64}+:(?!\\d{1,5}+[\\s/?;,.)])|(?<=:)\\w{1,64}+/");

    private AddressSecrets() {}

    /** Sets the positions of the credentials. */
    static void mark(String text, BitSet hidden) {
        Matcher opening = OPENING.matcher(text);
        Matcher password = USER_AND_PASSWORD.matcher(text).useTransparentBounds(true);
        // No "@" lies ahead before these two, which spares reading a long word or line once for each address in it.
        int searchedWord = 0;
        int searchedValue = 0;
        int at = 0;
        while (opening.find(at)) {
            int start = opening.end();
            int sign = -1;
            if (start >= searchedWord) {
                searchedWord = SecretValues.endOfWord(text, start);
                sign = lastSign(text, start, searchedWord);
            }
            if (sign < 0
                    && start >= searchedValue
                    && password.region(start, text.length()).lookingAt()) {
                searchedValue = SecretValues.endOfUnquoted(text, start);
                sign = lastSign(text, start, searchedValue);
            }
            at = Math.max(start, sign);
            hidden.set(start, at);
        }
    }

    private static int lastSign(String text, int start, int end) {
        for (int at = end - 1; at >= start; at--) {
            if (text.charAt(at) == '@') {
                return at;
            }
        }
        return -1;
    }
}
