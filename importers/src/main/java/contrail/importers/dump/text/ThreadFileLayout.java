package contrail.importers.dump.text;

import contrail.importers.dump.listed.ListedThread;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The plain text of {@code jcmd Thread.dump_to_file}. Before JDK 25 it has no states, no locks and no "at". */
final class ThreadFileLayout implements Layout {
    private static final Pattern HEADING = Pattern.compile(
            "#(?<id>\\d{1,18}) \"(?<name>.*)\"(?<virtual> virtual)?(?: (?<state>" + CommonLines.STATE_NAME
                    + ")(?: \\S+)?)?",
            Pattern.DOTALL);
    private static final Pattern BARE_FRAME =
            Pattern.compile("[^\\s(]+\\((?:Native Method|Unknown Source|[^\\s()]+)\\)");

    /** Says whether a heading of this layout comes from a JDK that writes only stacks. */
    static boolean hasNoState(String heading) {
        return heading.endsWith("\"") || heading.endsWith("\" virtual");
    }

    @Override
    public @Nullable ListedThread heading(String line) {
        Matcher heading = HEADING.matcher(line);
        if (!heading.matches()) {
            return null;
        }
        ListedThread thread = new ListedThread(heading.group("name"));
        thread.javaId = Long.parseLong(heading.group("id"));
        thread.virtual = heading.group("virtual") != null;
        if (heading.group("state") != null) {
            thread.state = CommonLines.state(heading.group("state"));
        }
        return thread;
    }

    @Override
    public @Nullable String frame(String line) {
        return BARE_FRAME.matcher(line).matches() ? line : Layout.super.frame(line);
    }

    @Override
    public boolean detail(String line, ListedThread thread) {
        return CommonLines.read(line, thread);
    }
}
