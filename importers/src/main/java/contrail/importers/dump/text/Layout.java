package contrail.importers.dump.text;

import contrail.importers.dump.javacore.OpenJ9Text;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One way of writing a thread as text: a heading, and lines below it. Lines come without their indentation. */
interface Layout {
    /** Returns the thread that this line starts, or null if the line is no heading of this layout. */
    @Nullable
    ListedThread heading(String line);

    /** Reads a line below a heading that is not an ordinary frame, and says whether it belongs to the thread. */
    default boolean detail(String line, ListedThread thread) {
        return CommonLines.read(line, thread);
    }

    /** Returns the frame in a line, as a stack trace would give it, or null if the line is no frame. */
    default @Nullable String frame(String line) {
        return line.startsWith("at ") ? line.substring("at ".length()) : null;
    }

    /** Called after the thread's last line. Returns false for a thread that is to be left out. */
    default boolean finish(ListedThread thread) {
        return true;
    }

    /** The dumps that IntelliJ's IDEs write when they freeze. Their headings imitate HotSpot's, with every id zero. */
    final class IntelliJ implements Layout {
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

    /** What VisualVM writes over JMX, and Spring Boot's actuator as text. */
    final class VisualVm implements Layout {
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
    }

    /** {@code ThreadInfo.toString()}, which is also what OpenJ9's {@code jstack} and {@code Thread.print} write. */
    final class ThreadInfo implements Layout {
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
    }

    /** The plain text of {@code jcmd Thread.dump_to_file}. Before JDK 25 it has no states, no locks and no "at". */
    final class ThreadFile implements Layout {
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
    }

    /** The text of the thread dump event in OpenJ9's flight recordings. */
    final class OpenJ9Event implements Layout {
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

    /** The dumps of WebLogic's console and of its scripting tool. Frames have no "at", and blank lines between them. */
    final class WebLogic implements Layout {
        private static final Pattern HEADING = Pattern.compile(
                "\"(?<name>.*)\" +(?:id=(?<id>\\d{1,18}) )?(?:waiting for lock (?<lock>\\S+) )?(?<state>"
                        + CommonLines.STATE_NAME + ")(?: native| suspended)*");
        private static final Pattern FRAME = Pattern.compile("[^\\s(]+\\([^()]*\\)");

        @Override
        public @Nullable ListedThread heading(String line) {
            Matcher heading = HEADING.matcher(line);
            if (!heading.matches()) {
                return null;
            }
            ListedThread thread = new ListedThread(heading.group("name"));
            thread.javaId = heading.group("id") == null ? 0 : Long.parseLong(heading.group("id"));
            thread.state = CommonLines.state(heading.group("state"));
            if (heading.group("lock") != null) {
                CommonLines.awaited(heading.group("lock"), thread);
            }
            return thread;
        }

        @Override
        public @Nullable String frame(String line) {
            return FRAME.matcher(line).matches() ? line : Layout.super.frame(line);
        }

        @Override
        public boolean detail(String line, ListedThread thread) {
            return CommonLines.read(line, thread);
        }
    }
}
