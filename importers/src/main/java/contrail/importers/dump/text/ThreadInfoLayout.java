package contrail.importers.dump.text;

import contrail.importers.dump.listed.ListedThread;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code ThreadInfo.toString()}, which is also what OpenJ9's {@code jstack} and {@code Thread.print} write. */
final class ThreadInfoLayout implements Layout {
    /** Programs hand this text to a logger, which puts its own words in front of the first heading. */
    private static final Pattern HEADING = Pattern.compile(
            "[^\"]*+\"(?<name>.*?)\"(?: daemon)?(?: prio=\\d+)? Id=(?<id>\\d{1,18}) (?:in )?(?<state>"
                    + CommonLines.STATE_NAME + "\\b.*)",
            Pattern.DOTALL);

    @Override
    public @Nullable ListedThread heading(String line) {
        if (!line.contains(" Id=")) {
            return null;
        }
        Matcher heading = HEADING.matcher(line);
        // A line of JSON may quote a heading, but the lines below it are then not to be had.
        if (!heading.matches() || line.startsWith("{")) {
            return null;
        }
        ListedThread thread = new ListedThread(heading.group("name"));
        thread.javaId = Long.parseLong(heading.group("id"));
        CommonLines.stateAndLock(heading.group("state").replace(" on lock=", " on "), thread);
        return thread;
    }

    @Override
    public boolean detail(String line, ListedThread thread) {
        return CommonLines.read(line, thread);
    }
}
