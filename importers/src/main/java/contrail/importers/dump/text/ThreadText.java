package contrail.importers.dump.text;

import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the lines below one heading, and keeps out what the program printed in between. */
final class ThreadText {
    private static final Pattern CARRYING = Pattern.compile(
            "(?<verb>Carrying|Mounted) virtual thread (?:\"(?<name>.*)\" )?#(?<id>\\d{1,18})", Pattern.DOTALL);
    private static final Pattern THROWN = Pattern.compile("\\w\\.[\\w$]{0,200}(?:Exception|Error|Throwable)(?::|$)");

    private static final Pattern COLLECTOR = Pattern.compile(
            "(Par)?GC (Thread|task thread)#|G1 (Conc|Refine)#|[ZX]Worker|Shenandoah GC|CMS |Gang worker#");

    private static final Pattern ROOT = Pattern.compile("run|main|enter|\\[.*");

    private final Layout layout;
    private final Interner interner;
    private final ListedThread thread;
    private @Nullable ListedThread mounted;
    /** The thread that the lines are about: the one of the heading, and later the one that is mounted on it. */
    private ListedThread subject;

    private String lastLine = "";
    private boolean afterBlank;
    private boolean stackEnded;
    /** Set at a heading that no layout could read, whose lines must not count for this thread. */
    private boolean superseded;

    ThreadText(Layout layout, ListedThread thread, Interner interner) {
        this.layout = layout;
        this.thread = thread;
        this.interner = interner;
        subject = thread;
    }

    /** Takes a line, both as written and without its indentation, and says whether it belongs to the thread. */
    boolean line(String written, String line) {
        if (line.isEmpty()) {
            afterBlank = true;
            return true;
        }
        lastLine = line;
        boolean isSecondState = line.startsWith(CommonLines.STATE_LINE) && !subject.stack.isEmpty();
        superseded |= isSecondState || (afterBlank && line.startsWith("\""));
        if (superseded) {
            return false;
        }
        String frame = layout.frame(line);
        if (frame != null && stackEnded) {
            return false;
        } else if (frame != null) {
            subject.stack.add(interner.frame(frame));
        } else if (line.contains(" virtual thread ") && virtualThread(written, CARRYING.matcher(line))) {
            return true;
        } else if (!layout.detail(line, subject)) {
            // Frames that follow the thread's end, or an exception, are the program's own output.
            stackEnded |= afterBlank || THROWN.matcher(line).find();
            return false;
        }
        if (afterBlank && frame == null) {
            subject.lines.add("");
        }
        afterBlank = false;
        subject.lines.add(written);
        return true;
    }

    /** Says whether the text so far stops in the middle of the thread: before a blank line, and before the thread's first call. */
    boolean breaksOff() {
        if (afterBlank || stackEnded || superseded || subject.listsSynchronizers) {
            return false;
        }
        boolean reachesRoot = !subject.stack.isEmpty()
                && ROOT.matcher(subject.stack.getLast().method().name()).matches();
        return !reachesRoot || (lastLine.startsWith("at ") && !lastLine.contains(")"));
    }

    /** Adds the thread to the dump, and after it the virtual thread that it carries. */
    void addTo(ListedDump dump) {
        dump.header.uptimeNanos = Math.max(dump.header.uptimeNanos, thread.ageNanos);
        if (COLLECTOR.matcher(thread.name).lookingAt()) {
            dump.header.collectorCpuNanos += Math.max(0, thread.cpuNanos);
        }
        if (layout.finish(thread)) {
            dump.threads.add(thread);
        }
        if (mounted != null && layout.finish(mounted)) {
            dump.threads.add(mounted);
        }
    }

    /** HotSpot lists a mounted virtual thread within its carrier's text. JDK 21 gives only its id. */
    private boolean virtualThread(String written, Matcher line) {
        if (!line.matches()) {
            return false;
        }
        if (mounted == null) {
            mounted = new ListedThread("");
            mounted.javaId = Long.parseLong(line.group("id"));
            mounted.virtual = true;
            mounted.carrier = thread;
        }
        mounted.heading = written;
        if (line.group("name") != null) {
            mounted.name = line.group("name");
        }
        if (line.group("verb").equals("Mounted")) {
            mounted.runsUnlessWaiting = true;
            subject = mounted;
        } else {
            thread.lines.add(written);
        }
        return true;
    }
}
