package contrail.importers.xtrace;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the lines before a formatter's first tracepoint say. */
final class TraceHeader {
    private static final Pattern THREAD = Pattern.compile("0x(?<address>\\p{XDigit}{1,16})\\s+(?<name>\\S.*)");
    private static final Pattern ZONE =
            Pattern.compile("Time \\(UTC ?(?<sign>[+-])(?<hours>\\d{1,2}):-?(?<minutes>\\d{1,2})\\).*");
    private static final Pattern START = Pattern.compile("JVM start(?: time|ed) *: *(?<time>\\d[\\d:.]*)");
    private static final Pattern HEADING = Pattern.compile(
            "(?i)(Service level|JVM start-?up (?:options|params)|(?:Sys )?Processor info\\w*|(?:Trace )?activation info\\w*|Trace file header|Active threads|Trace Summary|Trace Formatted Data) ?:*");

    private final Map<Long, String> threadNames = new HashMap<>();
    private final List<String> options = new ArrayList<>();
    private @Nullable String serviceLevel;
    private @Nullable String startTime;
    private ZoneOffset zone = ZoneOffset.UTC;
    private String section = "";
    private long reusedThread = -1;

    /** Says whether the line belongs to a header. */
    boolean take(String raw) {
        String line = raw.strip();
        Matcher thread = THREAD.matcher(line);
        Matcher start = START.matcher(line);
        if (HEADING.matcher(line).matches()) {
            section = line.toLowerCase(Locale.ROOT);
        } else if (line.startsWith("Time") && line.contains("Thread")) {
            ZONE.matcher(line).results().forEach(offset -> zone = zoneOf(offset));
            section = "";
        } else if (!section.isEmpty() && start.matches()) {
            startTime = start.group("time");
        } else if (section.startsWith("service") && serviceLevel == null) {
            serviceLevel = line;
        } else if (section.startsWith("jvm start") && line.startsWith("-")) {
            options.add(line);
        } else if (section.startsWith("active") && thread.matches()) {
            long address = Long.parseUnsignedLong(thread.group("address"), 16);
            reusedThread = thread.group("name").equals("(id reused)") ? address : -1;
            if (reusedThread == -1 && isName(thread.group("name"))) {
                threadNames.put(address, thread.group("name"));
            }
        } else if (section.startsWith("active")
                && reusedThread != -1
                && isName(line)
                && !line.equals("Initialization thread")) {
            // The header does not say which of the names had the address when.
            threadNames.merge(
                    reusedThread, line, (first, second) -> first.length() > 200 ? first : first + " or " + second);
        } else {
            return !section.isEmpty();
        }
        return true;
    }

    /** OpenJ9 writes a placeholder for a thread that has no name yet. */
    static boolean isName(String text) {
        return !text.isBlank() && !text.equals("(unnamed thread)");
    }

    void end() {
        section = "";
    }

    @Nullable
    String threadName(long address) {
        return threadNames.get(address);
    }

    @Nullable
    String serviceLevel() {
        return serviceLevel;
    }

    @Nullable
    String jvmArguments() {
        return options.isEmpty() ? null : String.join(" ", options);
    }

    /** Returns what tells this JVM from another, if the header gives its start. The options hold its process id. */
    @Nullable
    String jvmIdentity() {
        return startTime == null ? null : startTime + " " + options;
    }

    ZoneOffset zone() {
        return zone;
    }

    private static ZoneOffset zoneOf(MatchResult offset) {
        int minutes = Integer.parseInt(offset.group("hours")) * 60 + Integer.parseInt(offset.group("minutes"));
        int seconds = Math.min(ZoneOffset.MAX.getTotalSeconds(), minutes * 60);
        return ZoneOffset.ofTotalSeconds(offset.group("sign").equals("-") ? -seconds : seconds);
    }
}
