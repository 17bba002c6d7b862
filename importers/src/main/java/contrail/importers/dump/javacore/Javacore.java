package contrail.importers.dump.javacore;

import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.DumpTimes;
import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.importers.dump.listed.NamedOwner;
import contrail.model.ThreadState;
import contrail.model.data.table.Column;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one javacore of OpenJ9 or IBM's JDK. Each of its lines starts with a tag that says what it holds. */
public final class Javacore {
    private static final Pattern HEADING = Pattern.compile(
            "\"(?<name>.*)\" +\\(?(?:J9VMThread|J9VMContinuation|TID):0x(?<address>\\p{XDigit}{1,16})(?<rest>[^\"]*)",
            Pattern.DOTALL);
    private static final Pattern STATE = Pattern.compile("\\bstate:(\\w+)");
    private static final Pattern JAVA_ID = Pattern.compile("getId:0x(\\p{XDigit}{1,16})");
    private static final Pattern OS_ID = Pattern.compile("native (?:thread )?ID: ?0x(\\p{XDigit}{1,16})");
    private static final Pattern VM_THREAD = Pattern.compile("J9VMThread:0x(\\p{XDigit}{1,16})");
    private static final Pattern CPU = Pattern.compile("CPU usage total: (\\d{1,9}(?:[.,]\\d+)?) secs");
    private static final Pattern OWNER_NAME = Pattern.compile("Owned by: \"(.*)\"", Pattern.DOTALL);

    private record Wait(Lock lock, boolean entering) {}

    private final ListedDump dump = new ListedDump(new DumpHeader());
    private final JavacoreHeader header = new JavacoreHeader(dump.header);
    private final Map<Long, ListedThread> byAddress = new HashMap<>();
    private final Interner interner;
    private @Nullable ListedThread thread;
    private boolean awaitsCurrentThread;
    /** The thread on which the javacore was written. */
    private @Nullable ListedThread current;

    private final Map<Long, Wait> waitsByThread = new HashMap<>();
    private @Nullable Lock lock;
    private long deadlockedThread;

    public Javacore(Interner interner, long collectedNanos) {
        this.interner = interner;
        dump.header.setTime(collectedNanos, DumpHeader.Clock.OUTSIDE);
    }

    /** Says whether the line belongs to the next javacore, because it starts a part that this one is past. */
    public boolean endsBefore(String tag, String line) {
        boolean startsPart = tag.startsWith("1TI") || (tag.equals("0SECTION") && line.contains(" THREADS "));
        return startsPart && !dump.threads.isEmpty();
    }

    public void line(String tag, String line) {
        String text = line.substring(tag.length()).strip();
        header.line(tag, text);
        if (tag.startsWith("1XM")) {
            awaitsCurrentThread = tag.equals("1XMCURTHDINFO");
        }
        if (tag.equals("1XMPOOLINFO") || tag.equals("0SECTION") || tag.equals("1XMTHDSUMMARY")) {
            // An unedited javacore counts its threads before it lists them, and goes on after them.
            dump.header.cut = dump.threads.isEmpty() && (dump.header.cut || tag.equals("1XMPOOLINFO"));
        }
        if (tag.equals("3XMTHREADINFO") || tag.equals("3XMVTHDINFO")) {
            heading(text, line);
        } else if (tag.startsWith("LK", 1)) {
            lockLine(tag, text);
        } else if (tag.charAt(0) < '3') {
            thread = null;

        } else if (thread != null) {
            thread.lines.add(line);
            detail(tag, text, thread);
        }
    }

    public ListedDump finish() {
        header.finish();

        addWaitsOfLockSection();
        dump.header.failure = header.failure(current);
        return dump;
    }

    private void heading(String text, String line) {
        Matcher heading = HEADING.matcher(text);
        thread = null;
        if (!heading.matches()) {
            return;
        }
        ListedThread listed = new ListedThread(heading.group("name"));
        listed.heading = line;
        listed.address = Long.parseUnsignedLong(heading.group("address"), 16);
        listed.osId = hex(OS_ID, heading.group("rest"));
        Matcher state = STATE.matcher(heading.group("rest"));
        if (state.find()) {
            listed.state = OpenJ9Text.state(state.group(1));
        }
        // The thread that asked for the dump may be listed twice.
        if (byAddress.putIfAbsent(listed.address, listed) == null) {
            dump.threads.add(listed);
            current = awaitsCurrentThread ? listed : current;
            awaitsCurrentThread = false;
            thread = listed;
        }
    }

    private void detail(String tag, String text, ListedThread listed) {
        switch (tag) {
            case "3XMJAVALTHREAD" -> listed.javaId = hex(JAVA_ID, text);
            case "3XMTHREADINFO1" -> listed.osId = hex(OS_ID, text);
            case "3XMCPUTIME" -> cpu(CPU.matcher(text), listed);
            case "3XMTHREADBLOCK" -> awaited(text, listed);
            case "3XMVTHDINFO1" -> unmounted(text, listed);
            case "4XESTACKTRACE", "5XESTACKTRACE" -> {
                if (!OpenJ9Text.enteredLock(text, listed) && text.startsWith("at ")) {
                    listed.stack.add(interner.frame(text.substring("at ".length())));
                }
            }
            default -> {
                // Native stacks and the rest are only kept as text.
            }
        }
    }

    private static void cpu(Matcher cpu, ListedThread listed) {
        if (cpu.lookingAt()) {
            listed.cpuNanos = DumpTimes.duration(cpu.group(1), 1e9);
        }
    }

    private static void awaited(String text, ListedThread listed) {
        OpenJ9Text.await(Lock.parse(text.substring(text.indexOf(':') + 1).strip()), listed);
        int ownedBy = text.indexOf("Owned by: \"");
        Matcher name = OWNER_NAME.matcher(text);
        if (ownedBy >= 0 && name.region(ownedBy, text.length()).lookingAt()) {
            listed.owner = new NamedOwner(name.group(1), 0, OpenJ9Text.threadAddress(text), 0);
        }
    }

    /**
     * An unmounted thread is a virtual one, or a carrier. A carrier's place among the other threads is taken by the
     * virtual thread that is mounted on it, with the carrier's OS id and CPU time.
     */
    private void unmounted(String text, ListedThread listed) {
        listed.virtual = !text.contains("Type: Carrier");
        ListedThread mounted = byAddress.get(hex(VM_THREAD, text));
        if (!listed.virtual && mounted != null) {
            mounted.virtual = true;
            mounted.carrier = listed;
            listed.osId = mounted.osId;
            listed.cpuNanos = mounted.cpuNanos;
            mounted.osId = 0;
            mounted.cpuNanos = Column.ABSENT;
        }
    }

    private static long hex(Pattern pattern, String text) {
        Matcher number = pattern.matcher(text);
        return number.find() ? Long.parseUnsignedLong(number.group(1), 16) : 0;
    }

    /** Reads the LOCKS section of a javacore. In those of old releases, nothing else says who waits for whom. */
    private void lockLine(String tag, String text) {
        switch (tag) {
            case "3LKMONOBJECT" -> {
                lock = Lock.parse(text);
                ownedBy(OpenJ9Text.threadAddress(text));
            }
            case "3LKWAITER" -> awaitedBy(OpenJ9Text.threadAddress(text), true);
            case "3LKWAITNOTIFY" -> awaitedBy(OpenJ9Text.threadAddress(text), false);
            case "2LKMONINUSE", "2LKREGMON", "1LKDEADLOCK", "3LKDEADLOCKWTR" -> lock = null;
            case "2LKDEADLOCKTHR" -> {
                // A deadlock is written as a thread, the lock that it waits for, that lock's owner, and so on.
                deadlockedThread = OpenJ9Text.threadAddress(text);
                ownedBy(deadlockedThread);
            }
            case "4LKDEADLOCKOBJ" -> {
                lock = Lock.parse(text);
                awaitedBy(deadlockedThread, false);
            }
            default -> {
                // The other lines are titles and totals.
            }
        }
    }

    /** Gives the threads the waits that their own text leaves out. */
    private void addWaitsOfLockSection() {
        for (ListedThread thread : dump.threads) {
            Wait wait = waitsByThread.get(thread.address);
            if (wait != null && thread.awaited == null) {
                if (wait.entering()) {
                    thread.state = ThreadState.BLOCKED;
                }
                OpenJ9Text.await(wait.lock(), thread);
            }
        }
    }

    private void ownedBy(long thread) {
        if (lock != null && thread != 0) {
            dump.owners.put(lock.id(), NamedOwner.atAddress(thread));
        }
    }

    private void awaitedBy(long thread, boolean entering) {
        if (lock != null && thread != 0) {
            waitsByThread.putIfAbsent(thread, new Wait(lock, entering));
        }
    }
}
