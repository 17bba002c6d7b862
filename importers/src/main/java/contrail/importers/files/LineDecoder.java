package contrail.importers.files;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Undoes the ways in which collectors encode lines: colours, lines cut in parts, JSON records and syslog's escapes. A line
 * of the file gives any number of lines. Each still has its prefix, and one from JSON gets its time and writer as a prefix.
 */
final class LineDecoder {
    private static final char ESCAPE = 0x1b;
    private static final Pattern COLOUR = Pattern.compile("(?:\\e|#033)\\[[0-9;?]*+[A-Za-z]");

    /** A container runtime's line: the time, the stream, and whether the line is full or a part. */
    private static final Pattern CRI = Pattern.compile("(?<=\\d(?:Z|:\\d\\d) )(std(?:out|err)) ([FP])(?: |$)");

    /** The time, host and program that begin a line of syslog. Elsewhere, "#012" may be part of a thread's name. */
    private static final Pattern SYSLOG =
            Pattern.compile("(?:<\\d++>)?(?:\\w{3} ++\\d++ [\\d:.]++|\\d{4}-\\S++) \\S++ [^\\s:\"]++:");

    /** A field of a JSON record that was printed with a line for each. */
    private static final Pattern LONE_FIELD = Pattern.compile("\\s*+(\"[\\w@.]++\" ?: ?\".*\"),?\\s*");

    /** An application's JSON inside Docker's inside a log shipper's. */
    private static final int DEEPEST_JSON = 3;

    /** The beginnings of cut lines, by their writers. */
    private final Map<String, StringBuilder> parts = new HashMap<>();

    /** Says quickly that most lines need no decoding. */
    static boolean mayBeEncoded(char[] chars, int from, int to) {
        for (int at = from; at < to - 1; at++) {
            char c = chars[at];
            char next = chars[at + 1];
            if (c == ESCAPE
                    || c == '{'
                    || (c == '\\' && next == 'n')
                    || (c == '#' && next == '0')
                    || (c == ' ' && (next == 'F' || next == 'P'))) {
                return true;
            }
        }
        return false;
    }

    void decode(String raw, Consumer<String> out) {
        String line = withoutColours(raw);
        if (!line.contains(" std")) {
            expand("", line, 0, out);
            return;
        }
        Matcher cri = CRI.matcher(line).region(0, Math.min(line.length(), PrefixShape.LONGEST_PREFIX));
        if (cri.find()) {
            String prefix = line.substring(0, cri.end(1)) + " ";
            joined(cri.group(1), line.substring(cri.end()), cri.group(2).equals("P"))
                    .ifPresent(whole -> expand(prefix, whole, 0, out));
        } else {
            expand("", line, 0, out);
        }
    }

    private void expand(String prefix, String line, int depth, Consumer<String> out) {
        int brace = line.indexOf("{\"");
        boolean mayBeObject = brace >= 0 && brace < PrefixShape.LONGEST_PREFIX;
        Optional<JsonRecord> found = Optional.empty();
        if (depth < DEEPEST_JSON) {
            found = mayBeObject ? JsonRecord.parse(line.substring(brace)) : loneField(line);
        }
        if (found.isEmpty()) {
            unescape(prefix, line, out);
            return;
        }
        JsonRecord record = found.get();
        String outer = mayBeObject ? line.substring(0, brace) : "";
        String inner = prefix + outer + record.time() + " " + record.writer() + " | ";
        joined(depth + record.writer(), record.message(), record.isPartial()).ifPresent(whole -> {
            Stream<String> lines = whole.isEmpty() ? Stream.of("") : whole.lines();
            lines.forEach(text -> expand(inner, withoutColours(text), depth + 1, out));
        });
    }

    private static Optional<JsonRecord> loneField(String line) {
        if (!line.contains("\\n")) {
            return Optional.empty();
        }
        Matcher field = LONE_FIELD.matcher(line);
        return field.matches() ? JsonRecord.parse("{" + field.group(1) + "}") : Optional.empty();
    }

    /** Syslog writes a tab as #011, and a line break inside a message as #012. */
    private static void unescape(String prefix, String line, Consumer<String> out) {
        if (!line.contains("#01") || !SYSLOG.matcher(line).lookingAt()) {
            out.accept(prefix + line);
            return;
        }
        String unescaped = line.replace("#011", "\t").replace("#015", "").replace("#012", "\n");
        unescaped.lines().forEach(text -> out.accept(prefix + text));
    }

    /** Returns the whole line once its last part has come. */
    private Optional<String> joined(String writer, String part, boolean isPartial) {
        if (isPartial) {
            parts.computeIfAbsent(writer, _ -> new StringBuilder()).append(part);
            return Optional.empty();
        }
        StringBuilder beginning = parts.remove(writer);
        return Optional.of(beginning == null ? part : beginning.append(part).toString());
    }

    static String withoutColours(String line) {
        boolean coloured = line.indexOf(ESCAPE) >= 0 || line.contains("#033");
        return coloured ? COLOUR.matcher(line).replaceAll("") : line;
    }
}
