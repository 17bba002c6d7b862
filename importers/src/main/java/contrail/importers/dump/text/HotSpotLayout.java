package contrail.importers.dump.text;

import contrail.importers.dump.entries.StateRule;
import contrail.importers.dump.listed.DumpTimes;
import contrail.importers.dump.listed.ListedThread;
import contrail.model.ThreadState;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** HotSpot's {@code jstack}, {@code Thread.print} and {@code kill -3}, and {@code jhsdb jstack}. */
final class HotSpotLayout implements Layout {
    private static final Pattern HEADING = Pattern.compile(
            "\"(?<name>.*)\" +(?:#(?<id>\\d{1,18}) )?(?:\\[(?<osId>\\d{1,18})\\] )?"
                    + "(?<before>[^\"]*?)tid=(?<!\\wtid=)(?:0x)?(?<address>\\p{XDigit}{1,16})\\b"
                    + "(?: nid=(?<nid>0x\\p{XDigit}{1,15}|[1-9]\\d{0,17})\\b)?[^\"]*",
            Pattern.DOTALL);
    private static final Pattern TIMES =
            Pattern.compile("cpu=(\\d{1,12}(?:[.,]\\d+)?)ms elapsed=(\\d{1,9}(?:[.,]\\d+)?)s");
    private static final Pattern DEBUGGER_FRAME =
            Pattern.compile("- (?<method>[^\\s(]+)\\([^)]*\\) @bci=\\d+(?:, line=(?<line>\\d+))?");
    /** Android's headings look much the same, but its states and locks would be misread. */
    private static final Pattern ANDROID = Pattern.compile(" prio=\\d+ tid=\\d+ [A-Z][a-z]");

    private static final String CLASS_WAIT = "- waiting on the Class initialization monitor for ";

    @Override
    public @Nullable ListedThread heading(String line) {
        if (!line.contains("tid=")) {
            return null;
        }
        Matcher heading = HEADING.matcher(line);
        if (!heading.matches()
                || (heading.group("nid") == null && ANDROID.matcher(line).find())) {
            return null;
        }
        ListedThread thread = new ListedThread(heading.group("name"));
        thread.javaId = number(heading.group("id"));
        thread.osId = Math.max(number(heading.group("osId")), number(heading.group("nid")));
        thread.address = Long.parseUnsignedLong(heading.group("address"), 16);
        Matcher times = TIMES.matcher(heading.group("before"));
        if (times.find()) {
            thread.cpuNanos = DumpTimes.duration(times.group(1), 1e6);
            thread.ageNanos = DumpTimes.duration(times.group(2), 1e9);
        }
        return thread;
    }

    @Override
    public @Nullable String frame(String line) {
        if (line.startsWith("- ") && line.contains(" @bci=")) {
            Matcher frame = DEBUGGER_FRAME.matcher(line);
            return frame.lookingAt() ? frame.group("method") + "(:" + frame.group("line") + ")" : null;
        }
        return Layout.super.frame(line);
    }

    @Override
    public boolean detail(String line, ListedThread thread) {
        if (line.startsWith(CLASS_WAIT)) {
            thread.awaitsClass = true;
            thread.awaitedClass = line.substring(CLASS_WAIT.length());
            return true;
        } else if (line.startsWith("- locked") && thread.stack.size() <= 1) {
            thread.topFrameLocks = true;
        }
        return CommonLines.read(line, thread)
                || line.equals("No compile task")
                || line.startsWith("Compiling: ")
                || line.startsWith("JavaThread state: ");
    }

    @Override
    public boolean finish(ListedThread thread) {
        String status = thread.heading.substring(thread.heading.lastIndexOf('"') + 1);
        boolean hasStateLine = thread.state != ThreadState.UNKNOWN;
        // Only a Java thread has the address of its stack at the end of its heading.
        if (!hasStateLine && thread.stack.isEmpty() && thread.javaId == 0 && !status.contains("[0x")) {
            return false;
        }
        boolean inWait = StateRule.byStack(thread.stack) == ThreadState.WAITING;
        boolean couldRun = !hasStateLine || thread.state == ThreadState.RUNNING;
        if (couldRun && status.contains("in Object.wait()") && !inWait && !thread.stack.isEmpty()) {
            // Before JDK 17, this contradiction is the only sign of a wait for a class.
            thread.awaitsClass = true;
        }
        if (!hasStateLine) {
            thread.state = stateInHeading(status);
        }
        boolean isEntering = thread.state == ThreadState.BLOCKED && thread.topFrameLocks;
        if (thread.awaited == null && !thread.held.isEmpty() && (inWait || isEntering)) {
            // HotSpot lists a monitor as locked even while the thread waits on it, and at times while it enters it.
            thread.awaited = thread.held.getFirst();
        }
        return true;
    }

    /** Before Java 6 there is no line for the state. */
    private static ThreadState stateInHeading(String status) {
        if (status.contains("waiting for monitor entry")) {
            return ThreadState.BLOCKED;
        } else if (status.contains("in Object.wait()") || status.contains("waiting on monitor")) {
            return ThreadState.WAITING;
        }
        return status.contains("runnable") ? ThreadState.RUNNING : ThreadState.UNKNOWN;
    }

    private static long number(@Nullable String text) {
        if (text == null) {
            return 0;
        }
        return text.startsWith("0x") ? Long.decode(text) : Long.parseLong(text);
    }
}
