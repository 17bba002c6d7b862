package contrail.importers.files;

import java.nio.CharBuffer;
import java.util.regex.Pattern;

/** The lines that every layout of thread dump has, and other output has not. */
public final class DumpLandmarks implements Landmarks {
    /** A prefix and the sure part of a line lie within so many characters. */
    private static final int REACH = 1_000;

    private static final Pattern HEADING = Pattern.compile(String.join(
            "|",
            "Full thread dump ",
            "3XMTHREADINFO ",
            "#\\d+ \"",
            "\".*\"(?: #\\d+ | daemon | prio=\\d| os_prio=| Id=\\d| - Thread t@)",
            "\\{ ?\"thread(?:s|Dump)\" ?:",
            "(?<!\\S) *+\"thread(?:Name|Containers)\" ?:"));

    private static final Pattern BODY = Pattern.compile(String.join(
            "|",
            "(?<!\\w)at [\\w$./@<>-]++\\(",
            "java\\.lang\\.Thread\\.State: ",
            "[34]X(?:MTHREADINFO3|ESTACKTRACE) ",
            "(?<!\\S)java\\.base/[\\w$.]++\\(",
            "\\{ ?\"thread(?:s|Dump)\" ?:",
            "(?<!\\S)\"(?:stack|stackTrace)\" ?:"));

    /** Says whether a line, with or without a prefix, begins a dump or a thread's part of one. */
    public static boolean isHeading(String line) {
        return new DumpLandmarks().heading(line.toCharArray(), 0, line.length()) != NONE;
    }

    @Override
    public int heading(char[] chars, int from, int to) {
        int end = Math.min(to, from + REACH);
        // The pattern is tried only where one of its alternatives can begin, which spares most lines altogether.
        int quotes = 0;
        for (int at = from; at < end - 1 && quotes < 2; at++) {
            char c = chars[at];
            char next = chars[at + 1];
            boolean mayBegin =
                    c == '"' || c == '#' || c == '{' || (c == 'F' && next == 'u') || (c == '3' && next == 'X');
            if (mayBegin && beginsAt(HEADING, chars, from, at, end)) {
                return isJsonKey(chars, at, end) ? beforeIndentation(chars, from, at) : at;
            }
            quotes += c == '"' ? 1 : 0;
        }
        return NONE;
    }

    @Override
    public int body(char[] chars, int from, int to) {
        int end = Math.min(to, from + REACH);
        for (int at = from; at < end - 2; at++) {
            char c = chars[at];
            char next = chars[at + 1];
            boolean mayBegin = (c == 'a' && next == 't')
                    || (c == 'j' && next == 'a')
                    || next == 'X'
                    || c == '{'
                    || (c == '"' && next == 's');
            if (mayBegin
                    && (at == from || !Character.isLetter(chars[at - 1]))
                    && beginsAt(BODY, chars, from, at, end)) {
                return at;
            }
        }
        return NONE;
    }

    private static boolean beginsAt(Pattern pattern, char[] chars, int from, int at, int end) {
        return pattern.matcher(CharBuffer.wrap(chars, from, end - from))
                .useTransparentBounds(true)
                .region(at - from, end - from)
                .lookingAt();
    }

    private static boolean isJsonKey(char[] chars, int at, int end) {
        String text = new String(chars, at, end - at);
        return text.startsWith("\"threadName\"") || text.startsWith("\"threadContainers\"");
    }

    /** The indentation of JSON is the dump's own, except for one space that ends a prefix. */
    private static int beforeIndentation(char[] chars, int from, int at) {
        int start = at;
        while (start > from && Character.isWhitespace(chars[start - 1])) {
            start--;
        }
        return start == from ? from : Math.min(at, start + 1);
    }
}
