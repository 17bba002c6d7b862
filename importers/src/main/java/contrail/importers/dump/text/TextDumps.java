package contrail.importers.dump.text;

import contrail.importers.dump.javacore.Javacore;
import contrail.importers.dump.javacore.JavacoreTags;
import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.ThreadIdentity;
import contrail.model.data.table.Column;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the dumps in lines of text, whatever their layout and whatever stands between them. */
public final class TextDumps {
    /** IntelliJ's comes before HotSpot's, which would take its headings too. */
    private static final List<Layout> LAYOUTS = List.of(
            new Layout.IntelliJ(),
            new HotSpotLayout(),
            new Layout.ThreadFile(),
            new Layout.VisualVm(),
            new Layout.OpenJ9Event(),
            new Layout.ThreadInfo(),
            new Layout.WebLogic());

    private final Interner interner;
    private final Consumer<ListedDump> found;
    private final BrokenNames names = new BrokenNames(this::wholeLine);
    private final JavacoreTags tags = new JavacoreTags();
    private final Preamble preamble = new Preamble();
    private final Set<ThreadIdentity> listed = new HashSet<>();
    private long collectedNanos = Column.ABSENT;

    private @Nullable Javacore javacore;
    private @Nullable ListedDump dump;
    private @Nullable ThreadText thread;
    private @Nullable DeadlockReport report;
    private boolean hasTitle;
    private boolean pastLastThread;

    /** HotSpot lists the VM's threads last, so a dump of its that ends before them is cut. */
    private boolean awaitsVmThreads;

    /** Whether the dump has what people leave out when they choose the threads to send. */
    private boolean isUnedited;

    public TextDumps(Interner interner, Consumer<ListedDump> found) {
        this.interner = interner;
        this.found = found;
    }

    /** Takes the next line, with the time at which a log collector saw it or {@code Column.ABSENT}. */
    public void line(String line, long lineNanos) {
        collectedNanos = lineNanos;
        names.line(line.indexOf('\0') < 0 ? line : line.replace("\0", ""));
    }

    public void finish() {
        names.flush();
        endJavacore();
        if (dump != null && thread != null && thread.breaksOff()) {
            dump.header.cut = true;
        }
        endDump();
    }

    private void wholeLine(String written) {
        String line = written.strip();
        String tag = tags.of(line);
        if (tag != null) {
            javacoreLine(tag, line);
        } else if (line.indexOf('"') >= 0 && heading(line)) {
            return;
        } else if ((thread == null || !thread.line(written, line)) && !line.isEmpty()) {
            betweenThreads(line);
        }
    }

    private void javacoreLine(String tag, String line) {
        if (javacore != null && javacore.endsBefore(tag, line)) {
            endJavacore();
        }
        if (javacore == null) {
            endDump();
            javacore = new Javacore(interner, collectedNanos);
        }
        javacore.line(tag, line);
    }

    private boolean heading(String line) {
        for (Layout layout : LAYOUTS) {
            ListedThread next = layout.heading(line);
            if (next != null) {
                next.heading = line;
                startThread(layout, next);
                return true;
            }
        }
        return false;
    }

    private void startThread(Layout layout, ListedThread next) {
        endThread();
        ListedDump current = dump;
        if (current == null || pastLastThread || isRepeated(next)) {
            current = startDump(false);
        }
        if (listed.isEmpty()) {
            awaitsVmThreads = hasTitle && layout instanceof HotSpotLayout && next.heading.contains(" nid=");
        }
        isUnedited |= ThreadIdentity.isJdkThread(next.name) && !next.name.equals("main");
        awaitsVmThreads &= !next.name.equals("VM Thread");
        listed.add(ThreadIdentity.of(next, 0).key());
        current.header.stacksOnly = layout instanceof Layout.ThreadFile && Layout.ThreadFile.hasNoState(next.heading);
        thread = new ThreadText(layout, next, interner);
    }

    /** Threads without ids may share a name. Only one of which a JVM has no second shows that a new dump has begun. */
    private boolean isRepeated(ListedThread next) {
        if (!next.hasNoId()) {
            return listed.contains(ThreadIdentity.of(next, 0).key());
        }
        boolean isUnique = next.name.startsWith("AWT-EventQueue") || ThreadIdentity.isJdkThread(next.name);
        return isUnique && listed.contains(ThreadIdentity.of(next, 0));
    }

    private void betweenThreads(String line) {
        Preamble.Sign sign = preamble.line(line);
        isUnedited |= line.startsWith("_java_thread_list=");
        if (sign == Preamble.Sign.TITLE) {
            startDump(true);
        } else if (line.startsWith("JNI global ref") || (sign == Preamble.Sign.TIME && !hasTitle)) {
            endThread();
            pastLastThread = true;
            awaitsVmThreads = false;
        } else if (line.startsWith(DeadlockReport.TITLE)) {
            endThread();
            endReport();
            report = new DeadlockReport();
        } else if (report != null) {
            report.line(line);
        }
    }

    private ListedDump startDump(boolean titled) {
        endJavacore();
        endDump();
        DumpHeader header = preamble.take();
        if (header.clock == DumpHeader.Clock.NONE) {
            header.setTime(collectedNanos, DumpHeader.Clock.OUTSIDE);
        }
        hasTitle = titled;
        pastLastThread = false;
        dump = new ListedDump(header);
        return dump;
    }

    private void endThread() {
        if (thread != null && dump != null) {
            thread.addTo(dump);
        }
        thread = null;
    }

    private void endReport() {
        if (report != null && dump != null) {
            report.addOwnersTo(dump);
        }
        report = null;
    }

    private void endDump() {
        endThread();
        endReport();
        if (dump != null) {
            dump.header.cut |= awaitsVmThreads && isUnedited;
            pass(dump);
        }
        dump = null;
        awaitsVmThreads = false;
        isUnedited = false;
        listed.clear();
    }

    private void endJavacore() {
        if (javacore != null) {
            pass(javacore.finish());
        }
        javacore = null;
    }

    private void pass(ListedDump ended) {
        if (!ended.threads.isEmpty()) {
            found.accept(ended);
        }
    }
}
