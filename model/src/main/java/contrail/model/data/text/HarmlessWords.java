package contrail.model.data.text;

import java.util.BitSet;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the words of a message, a thread's name or a path that diagnose. It hides quoted literals, a URL's query, words that look
 * like tokens, and named secrets. It takes linear time, and may be done twice.
 */
final class HarmlessWords {
    private static final int SHORTEST_TOKEN = 16;
    private static final int LONGEST_WORD = 14;
    private static final int LONGEST_ACRONYM = 7;
    private static final int LONGEST_NUMBER = 4;
    private static final int LONGEST_CODE = 400;

    /** A quote that follows a letter is an apostrophe. One that is never closed hides the rest of its line. */
    private static final Pattern QUOTED = Pattern.compile(
            "(?<![\\p{L}\\p{N}])(?:'((?:[^'\\n”]++|'(?=[\\p{L}\\p{N}'])|(?<=')')*+)'?|`([^`\\n”]*+)`?)|\"([^\"\\n”]*+)\"?");

    /** What follows a key in JSON, or a thread's name in a dump. */
    private static final Pattern AFTER_NAME =
            Pattern.compile(" ?:| +(?:#\\d|daemon |(?:os_)?prio=|Id=\\d|\\(?J9VM|- Thread t@|virtual)");

    /** A method or a frame, as the JVM quotes them, or a class with its package. */
    private static final Pattern CODE = Pattern.compile(
            "[\\w$./@<>-]++\\([\\w$.:, \\[\\]]*+\\)|(?:[a-z]++\\.){2,}+[A-Z][A-Za-z$]*+|this\\.\\w++|<local\\d++>");

    private static final Pattern QUERY = Pattern.compile("(?<=[\\w/*}])\\?([^\\s\"”)]++)|\\)=\\(([^)\\n]*+)");
    private static final Pattern UUID = Pattern.compile(
            "(?<![\\p{XDigit}*])[\\p{XDigit}*]{4,8}+(?:-[\\p{XDigit}*]{1,4}+){3}-[\\p{XDigit}*]{4,12}+");

    /** A star stands for the digits that the name of a pool leaves out. Generated classes and addresses are no tokens. */
    private static final Pattern RUN =
            Pattern.compile("(?<![A-Za-z0-9*$])(?!0x)[A-Za-z0-9*]{" + SHORTEST_TOKEN + ",}+");

    private static final Pattern PIECE = Pattern.compile("[A-Z]?[a-z]++|[A-Z]+(?![a-z])|[0-9*]++");
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{8}T\\d{6}Z");

    private static final int SHORTEST_REMEMBERED = 2000;

    /** A thread's name may hold a whole request, and comes again in every sentence and chart. */
    private static final Map<String, BitSet> REMEMBERED = Collections.synchronizedMap(new WeakHashMap<>());

    private HarmlessWords() {}

    static String of(String text) {
        BitSet hidden = text.length() < SHORTEST_REMEMBERED
                ? find(text)
                : REMEMBERED.computeIfAbsent(text, HarmlessWords::find);
        return Secrets.without(hidden, text);
    }

    private static BitSet find(String text) {
        BitSet hidden = Secrets.find(text);
        markQuoted(text, hidden);
        if (text.indexOf('?') >= 0 || text.contains(")=(")) {
            QUERY.matcher(text).results().forEach(query -> mark(query, hidden));
        }
        UUID.matcher(text).results().forEach(id -> hidden.set(id.start(), id.end()));
        RUN.matcher(text)
                .results()
                .filter(run -> !readsAsWords(run.group()))
                .forEach(run -> hidden.set(run.start(), run.end()));
        return hidden;
    }

    private static void markQuoted(String text, BitSet hidden) {
        Matcher quoted = QUOTED.matcher(text);
        Matcher afterName = AFTER_NAME.matcher(text);
        while (quoted.find()) {
            String inner = quoted.group(3);
            boolean isHarmless = inner != null
                    && (afterName.region(quoted.end(), text.length()).lookingAt()
                            || (inner.length() <= LONGEST_CODE
                                    && CODE.matcher(inner).matches()));
            if (!isHarmless) {
                mark(quoted, hidden);
            }
        }
    }

    private static void mark(MatchResult match, BitSet hidden) {
        for (int group = 1; group <= match.groupCount(); group++) {
            if (match.start(group) >= 0) {
                hidden.set(match.start(group), match.end(group));
            }
        }
    }

    /** Names in code are words, acronyms and a number or two. A token falls into many short pieces, or is one long one. */
    private static boolean readsAsWords(String run) {
        int pieces = 0;
        int numbers = 0;
        for (Matcher piece = PIECE.matcher(run); piece.find(); pieces++) {
            char last = run.charAt(piece.end() - 1);
            int longest = Character.isLowerCase(last) ? LONGEST_WORD : LONGEST_ACRONYM;
            if (!Character.isLetter(last)) {
                numbers++;
                longest = LONGEST_NUMBER;
            }
            if (piece.end() - piece.start() > longest) {
                return TIMESTAMP.matcher(run).matches() || isOneWord(run);
            }
        }
        return numbers <= 2 && run.length() >= 3 * pieces;
    }

    /** Packages and hosts run their words together, as in "springframework". Such a word has vowels, as random letters seldom do. */
    private static boolean isOneWord(String run) {
        long vowels = run.toLowerCase(Locale.ROOT)
                .chars()
                .filter(letter -> "aeiouy".indexOf(letter) >= 0)
                .count();
        return run.matches("[A-Za-z][a-z]++") && vowels * 4 >= run.length() && run.length() <= 2 * LONGEST_WORD;
    }
}
