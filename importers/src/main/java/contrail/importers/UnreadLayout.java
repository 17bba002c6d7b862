package contrail.importers;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A kind of file that users take for a thread dump, but that gives no threads here. */
record UnreadLayout(Pattern sign, String reason) {
    private static final String TAKE_A_DUMP = "jcmd PID Thread.print -l";

    /** The signs may stand behind a log's prefix. Where a line has several, the earlier one holds. */
    private static final List<UnreadLayout> ALL = List.of(
            of(
                    "Thread (?:t@)?\\d+: \\(state = [A-Z_]+\\)|-{10} \\d+ -{10}",
                    "This is from jstack -F or jstack -m, in a layout that is not read. Run " + TAKE_A_DUMP
                            + " as the JVM's user, or kill -3 PID and open the JVM's output."),
            of(
                    "DALVIK THREADS|----- pid \\d+ at \\d|\" (?:daemon )?prio=\\d+ tid=\\d+ [A-Z]",
                    "This is an Android ANR trace, which is not read. Open it with Analyze Stack Trace in Android Studio."),
            of(
                    "# A fatal error has been detected by the Java|# There is insufficient memory for the Java",
                    "This is a HotSpot crash log (hs_err), which has the stack of one thread only. Read it as text. For the"
                            + " threads of a running JVM, run " + TAKE_A_DUMP + "."),
            of(
                    "Unable to open socket file|AttachNotSupportedException|well-known file \\S+ is not secure",
                    "This is the message of a jstack or jcmd that could not attach. Run it as the JVM's user and in its"
                            + " container, or run kill -3 PID and open the JVM's output."),
            of(
                    "\"(?:threadDump|blockedTime|lockOwnerId)\" ?:",
                    "This begins like a thread dump in JSON, but is cut short or damaged within its first thread. Take it"
                            + " again."),
            of("num +#instances +#bytes", "This is a class histogram, which has no threads. Run " + TAKE_A_DUMP + "."),
            of(
                    "Thread \\d+ \\(Thread 0x\\p{XDigit}+ \\(LWP \\d+\\)",
                    "These are native stacks from gdb or pstack, without Java frames or locks. Run " + TAKE_A_DUMP
                            + "."));

    private static UnreadLayout of(String sign, String reason) {
        return new UnreadLayout(Pattern.compile(sign), reason);
    }

    /** Says what a file with this line is, and what to run in its place. */
    static Optional<String> reasonFor(String line) {
        return ALL.stream()
                .filter(layout -> layout.sign.matcher(line).find())
                .map(UnreadLayout::reason)
                .findFirst();
    }
}
