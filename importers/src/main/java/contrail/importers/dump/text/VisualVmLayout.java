package contrail.importers.dump.text;

import contrail.importers.dump.listed.ListedThread;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What VisualVM writes over JMX, and Spring Boot's actuator as text. */
final class VisualVmLayout implements Layout {
    private static final Pattern HEADING =
            Pattern.compile("\"(?<name>.*)\" - Thread t@(?<id>\\d{1,18})", Pattern.DOTALL);

    @Override
    public @Nullable ListedThread heading(String line) {
        Matcher heading = HEADING.matcher(line);
        if (!heading.matches()) {
            return null;
        }
        ListedThread thread = new ListedThread(heading.group("name"));
        thread.javaId = Long.parseLong(heading.group("id"));
        return thread;
    }

    @Override
    public boolean detail(String line, ListedThread thread) {
        return CommonLines.read(line, thread);
    }
}
