package contrail.importers;

import contrail.importers.files.Input;
import contrail.importers.files.TextLines;
import contrail.importers.xtrace.TraceImporter;
import contrail.model.data.Problem;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Says what a file that cannot be opened is instead. */
final class Refusals {
    private static final int LINES_TO_LOOK_AT = 5_000;
    /** The beginnings of HotSpot's "JAVA PROFILE 1.0.2" and of OpenJ9's "portable heap dump". */
    private static final Set<String> HEAP_DUMP_MAGICS = Set.of("4a415641", "0012706f");

    /** A sign of a layout lies within so many characters of a line. */
    private static final int CHARS_TO_LOOK_AT = 1_000;

    private Refusals() {}

    static String reason(Input input) throws IOException {
        String magic = input.magic();
        if (magic.isEmpty()) {
            return "The file is empty.";

        } else if (magic.equals(Input.JFR_MAGIC)) {
            return "This begins like a flight recording, but its header is cut short, damaged or of an unknown version.";
        } else if (magic.equals("504b0304")) {
            return "This is a jar without a module descriptor.";
        } else if (HEAP_DUMP_MAGICS.contains(magic)) {
            return "This looks like a heap dump, which Eclipse Memory Analyzer opens. For threads, run jcmd PID Thread.print -l.";
        }
        try (TextLines lines = new TextLines(input.content())) {
            while (lines.number() < LINES_TO_LOOK_AT && lines.advance()) {
                String line = lines.text();
                if (line.matches("\\s*(0SECTION|3STHSTTYPE|3XEHSTTYPE|1TISIGINFO) .*")) {
                    return "This is part of a javacore, not an -Xtrace log, and it has no thread section to show.";
                } else if (TraceImporter.resemblesTracepoint(line)) {
                    return "This trace has no times of day. Run traceformat again without -format_time=no.";
                } else if (line.contains("Trace Formatted Data") || line.contains("Trace file header")) {
                    return "This has the header of an OpenJ9 trace, but no tracepoint with a time of day. Run traceformat without -summary and -format_time=no.";
                }
            }
        }
        return unreadLayout(input).orElse("This is not a recording, a thread dump or a log of a kind that is read.");
    }

    /** Names a file that was meant to show threads. That is worth saying even of one among many in a folder. */
    static Optional<String> unreadLayout(Input input) throws IOException {
        Optional<String> reason = Optional.empty();
        try (TextLines lines = new TextLines(input.content())) {
            while (reason.isEmpty() && lines.number() < LINES_TO_LOOK_AT && lines.advance()) {
                String line = lines.text();
                reason = UnreadLayout.reasonFor(line.substring(0, Math.min(line.length(), CHARS_TO_LOOK_AT)));
            }
        }
        return reason;
    }

    static Problem holdsNothing(String source) {
        return new Problem(source, "It holds no recording, thread dump or log of a kind that is read.");
    }

    /** A kind of file that users take for a thread dump, but that gives no threads here. */
    private record UnreadLayout(Pattern sign, String reason) {
        private static final String TAKE_A_DUMP = "jcmd PID Thread.print -l";

        /** The signs may stand behind a log's prefix. Where a line has several, the earlier one holds. */
        private static final List<UnreadLayout> ALL = List.of(
                new UnreadLayout(
                        "Thread (?:t@)?\\d+: \\(state = [A-Z_]+\\)|-{10} \\d+ -{10}",
                        "This is from jstack -F or jstack -m, in a layout that is not read. Run " + TAKE_A_DUMP
                                + " as the JVM's user, or kill -3 PID and open the JVM's output."),
                new UnreadLayout(
                        "DALVIK THREADS|----- pid \\d+ at \\d|\" (?:daemon )?prio=\\d+ tid=\\d+ [A-Z]",
                        "This is an Android ANR trace, which is not read. Open it with Analyze Stack Trace in Android Studio."),
                new UnreadLayout(
                        "Unable to open socket file|AttachNotSupportedException|well-known file \\S+ is not secure",
                        "This is the message of a jstack or jcmd that could not attach. Run it as the JVM's user and in its"
                                + " container, or run kill -3 PID and open the JVM's output."),
                new UnreadLayout(
                        "\"(?:threadDump|blockedTime|lockOwnerId)\" ?:",
                        "This begins like a thread dump in JSON, but is cut short or damaged within its first thread. Take it"
                                + " again."),
                new UnreadLayout(
                        "Thread \\d+ \\(Thread 0x\\p{XDigit}+ \\(LWP \\d+\\)",
                        "These are native stacks from gdb or pstack, without Java frames or locks. Run " + TAKE_A_DUMP
                                + "."));

        UnreadLayout(String sign, String reason) {
            this(Pattern.compile(sign), reason);
        }

        /** Says what a file with this line is, and what to run in its place. */
        static Optional<String> reasonFor(String line) {
            return ALL.stream()
                    .filter(layout -> layout.sign.matcher(line).find())
                    .map(UnreadLayout::reason)
                    .findFirst();
        }
    }
}
