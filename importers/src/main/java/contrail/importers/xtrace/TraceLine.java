package contrail.importers.xtrace;

import contrail.importers.files.DecodedLines;
import contrail.importers.files.Input;
import contrail.importers.files.Landmarks;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;

/**
 * Finds a tracepoint in a line of any layout. Scanned by hand and reused from line to line, because a log has tens of
 * millions of them.
 */
final class TraceLine implements Landmarks {
    private static final List<String> TYPE_WORDS =
            List.of("Entry", "Exit", "Event", "Exception", "Mem", "Debug", "Perf", "Assert", "AppTrace", "ERROR");
    private static final int CLOCK_CHARS = "00:00:00.".length();
    /** Too large for any part of a time of day. */
    private static final int NOT_A_TIME = 99;

    private final SliceCache<String> components = new SliceCache<>(String::intern);
    private char[] chars = new char[0];
    private int lineStart;
    private int end;
    private int at;
    private long timeOfDay;
    private long thread;
    private int componentStart;
    private int componentEnd;
    private int id;
    private boolean formatted;

    static DecodedLines linesOf(Input log) throws IOException {
        return new DecodedLines(log.content(), new TraceLine());
    }

    boolean parse(DecodedLines lines) {
        return parse(lines.chars(), lines.start(), lines.end());
    }

    /** A harness's prefix or the application's unfinished line may come first, so every time of day is tried. */
    boolean parse(char[] buffer, int from, int to) {
        chars = buffer;
        end = to;
        for (int start = from; start + CLOCK_CHARS < to; start++) {
            if (chars[start + 2] == ':'
                    && chars[start + 5] == ':'
                    && chars[start + 8] == '.'
                    && time(start)
                    && thread()
                    && tracepoint()) {
                lineStart = start;
                type();
                return true;
            }
        }
        return false;
    }

    /** The index of the time of day, which ends any prefix. */
    int start() {
        return lineStart;
    }

    long timeOfDayNanos() {
        return timeOfDay;
    }

    /** Copies what was parsed, since the next line overwrites it. */
    void copyTo(Tracepoint point) {
        point.component = components.get(chars, componentStart, componentEnd);
        point.id = id;
        point.timeOfDay = timeOfDay;
        point.threadAddress = thread;
        point.continues = formatted;
        point.length = 0;
        point.append(chars, at, end);
    }

    private boolean time(int start) {
        int hours = twoDigits(start);
        int minutes = twoDigits(start + 3);
        int seconds = twoDigits(start + 6);
        long fraction = 0;
        int digits = 0;
        for (at = start + CLOCK_CHARS; at < end && isDigit(chars[at]); at++, digits++) {
            fraction = digits < 9 ? fraction * 10 + chars[at] - '0' : fraction;
        }
        for (int i = digits; i < 9; i++) {
            fraction *= 10;
        }
        timeOfDay = ((hours * 60L + minutes) * 60 + seconds) * 1_000_000_000 + fraction;
        return hours < 24 && minutes < 60 && seconds <= 60 && digits >= 3 && digits <= 12;
    }

    private boolean thread() {
        int before = at;
        while (at < end && (isBlank(chars[at]) || chars[at] == '*')) {
            at++;
        }
        if (at == before || at + 2 >= end || chars[at] != '0' || chars[at + 1] != 'x') {
            return false;
        }
        at += 2;
        int first = at;
        thread = 0;
        for (; at < end && at - first < 16 && HexFormat.isHexDigit(chars[at]); at++) {
            thread = thread << 4 | HexFormat.fromHexDigit(chars[at]);
        }
        return at > first;
    }

    private boolean tracepoint() {
        skipBlanks();
        if (!name()) {
            return false;
        }
        if (at < end && isBlank(chars[at])) {
            // The legacy formatter can put a tag of the user's choice first.
            skipBlanks();
            if (!name()) {
                return false;
            }
        }
        if (at < end && chars[at] == '(') {
            at++;
            skipWord();
            at += at < end && chars[at] == ')' ? 1 : 0;
        }
        if (at >= end || chars[at] != '.') {
            return false;
        }
        int first = ++at;
        for (id = 0; at < end && at - first < 7 && isDigit(chars[at]); at++) {
            id = id * 10 + chars[at] - '0';
        }
        return at > first && (at == end || isBlank(chars[at]));
    }

    private boolean name() {
        componentStart = at;
        skipWord();
        componentEnd = at;
        return at > componentStart && chars[componentStart] >= 'A';
    }

    /** Moves past the type word or symbol, to the message. */
    private void type() {
        skipBlanks();
        String word = "";
        for (int i = 0; word.isEmpty() && at < end && chars[at] >= 'A' && i < TYPE_WORDS.size(); i++) {
            word = skip(TYPE_WORDS.get(i)) ? TYPE_WORDS.get(i) : "";
        }
        formatted = !word.isEmpty();
        skipBlanks();
        if (at + 1 < end
                && chars[at] == '*'
                && (isBlank(chars[at + 1]) || chars[at + 1] == '<' || chars[at + 1] == '>')) {
            at++;
            skipBlanks();
        }
        char symbol = at < end ? chars[at] : ' ';
        boolean isArrow = symbol == '<' || symbol == '>';
        boolean standsAlone = at + 1 >= end || isBlank(chars[at + 1]);
        boolean isTypeSymbol = formatted
                ? isArrow && (word.equals("Entry") || word.equals("Exit"))
                : (isArrow || symbol == '-') && standsAlone;
        if (isTypeSymbol) {
            at++;
            skipBlanks();
        }
        while (end > at && isBlank(chars[end - 1])) {
            end--;
        }
    }

    private boolean skip(String word) {
        int length = word.length();
        for (int i = 0; i < length; i++) {
            if (at + i == end || chars[at + i] != word.charAt(i)) {
                return false;
            }
        }
        boolean whole = at + length == end || !isWordChar(chars[at + length]);
        at += whole ? length : 0;
        return whole;
    }

    private void skipBlanks() {
        while (at < end && isBlank(chars[at])) {
            at++;
        }
    }

    private void skipWord() {
        while (at < end && isWordChar(chars[at])) {
            at++;
        }
    }

    private int twoDigits(int index) {
        return isDigit(chars[index]) && isDigit(chars[index + 1])
                ? (chars[index] - '0') * 10 + chars[index + 1] - '0'
                : NOT_A_TIME;
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t';
    }

    private static boolean isWordChar(char c) {
        return (c >= 'a' && c <= 'z') || isDigit(c) || (c >= 'A' && c <= 'Z') || c == '_';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** A tracepoint is the line that surely belongs to a trace. */
    @Override
    public int heading(char[] buffer, int from, int to) {
        return parse(buffer, from, to) ? lineStart : NONE;
    }

    /** A trace has no indented line that could be told from other output. */
    @Override
    public int body(char[] chars, int from, int to) {
        return NONE;
    }
}
