package contrail.importers.dump.text;

import contrail.importers.dump.javacore.OpenJ9Text;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of the thread dump event in OpenJ9's flight recordings. */
final class OpenJ9EventLayout implements Layout {
    private static final Pattern HEADING = Pattern.compile(
            "\"(?<name>.*)\" +J9VMThread: ?\\S+ +tid: (?<id>\\d{1,18}) +nid: (?<nid>\\d{1,18})\\b[^\"]*?"
                    + " state: ?(?<state>[\\w?]+)(?<rest>[^\"]*)",
            Pattern.DOTALL);
    private static final String ON = " on: ";

    @Override
    public @Nullable ListedThread heading(String line) {
        Matcher heading = HEADING.matcher(line);
        if (!heading.matches()) {
            return null;
        }
        ListedThread thread = new ListedThread(heading.group("name"));
        thread.javaId = Long.parseLong(heading.group("id"));
        thread.osId = Long.parseLong(heading.group("nid"));
        thread.state = OpenJ9Text.state(heading.group("state"));
        String rest = heading.group("rest");
        if (rest.contains(ON)) {
            OpenJ9Text.await(Lock.parse(rest.substring(rest.indexOf(ON) + ON.length())), thread);
        }
        return thread;
    }

    @Override
    public boolean detail(String line, ListedThread thread) {
        return OpenJ9Text.enteredLock(line, thread);
    }
}
