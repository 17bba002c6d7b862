package contrail.importers.dump.text;

import contrail.importers.dump.listed.ListedThread;
import org.jspecify.annotations.Nullable;

/** The dumps that IntelliJ's IDEs write when they freeze. Their headings imitate HotSpot's, with every id zero. */
final class IntelliJLayout implements Layout {
    private static final String AFTER_NAME = "\" prio=0 tid=0x0 nid=0x0";

    @Override
    public @Nullable ListedThread heading(String line) {
        int end = line.lastIndexOf(AFTER_NAME);
        return end > 0 && line.startsWith("\"") ? new ListedThread(line.substring(1, end)) : null;
    }

    @Override
    public boolean detail(String line, ListedThread thread) {
        if (line.startsWith("on ") && thread.stack.isEmpty()) {
            return CommonLines.awaited(line.substring("on ".length()), thread);
        }
        return line.equals("(in native)") || line.equals("(suspended)") || CommonLines.read(line, thread);
    }
}
