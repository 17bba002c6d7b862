package contrail.importers.dump;

import static java.util.Objects.requireNonNull;

import contrail.importers.meaning.BlockingMethods;
import contrail.importers.meaning.FrameText;
import contrail.model.ThreadState;
import contrail.model.facts.ThreadDump;
import contrail.model.table.Frame;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dumps line by line, and matches lock addresses to find who waits for whom. */
public final class DumpParser {
    /** Gives a thread's id in the recording. A Java or OS id is 0 if the dump has none. */
    public interface Threads {
        int idOf(String name, long javaId, long osId);
    }

    private static final Pattern HEADER =
            Pattern.compile("(?:3XMTHREADINFO +)?\"(?<name>.*)\" +(?<rest>.*(?:tid[=:]|J9VMThread|\\bId=).*)");
    private static final Pattern JAVA_ID = Pattern.compile("(?:^#|\\btid: |\\bId=)(\\d{1,18})\\b");
    private static final Pattern OS_ID = Pattern.compile("\\bnid(?:=|: )(0x\\p{XDigit}{1,15}|[1-9]\\d{0,17})\\b");
    private static final Pattern J9_ADDRESS = Pattern.compile("J9VMThread:0x0*(\\p{XDigit}{1,15})\\b");
    private static final Pattern J9_STATE = Pattern.compile("\\bstate: ?(\\w+)");
    private static final Pattern J9_LOCK = Pattern.compile(
            "(?i)(?<verb>blocked|waiting|parked) on: (?<class>[^@\\s]+)@(?:0x)?(?<address>\\p{XDigit}{1,16})(?:.*Owned by: \"(?<owner>.*)\")?");
    private static final Pattern J9_HELD = Pattern.compile("\\(entered lock: [^@]+@(?:0x)?(\\p{XDigit}{1,16})");
    private static final Pattern LOCK = Pattern.compile(
            "- (?<verb>.*?) *<0x(?<address>\\p{XDigit}{1,16})>(?: \\(a (?:java.lang.Class for )?(?<class>[^)]+)\\))?");
    private static final Pattern REPORTED_NAME = Pattern.compile("(?: *(?:in JNI, )?which is held by )?\"(.*)\":?");

    private final Threads threads;
    private final Map<String, Frame> frames = new HashMap<>();
    private final List<ListedThread> listed = new ArrayList<>();
    private final Map<String, String> reportedOwners = new HashMap<>();
    private ListedThread current = ListedThread.nobody();
    private boolean inDeadlockReport;
    private String reportedWaiter = "";

    public DumpParser(Threads threads) {
        this.threads = threads;
    }

    public void line(String raw) {
        String line = raw.replace("\0", "").strip();
        if (line.startsWith("at ") || line.startsWith("4XESTACKTRACE")) {
            current.stack.add(frames.computeIfAbsent(line, DumpParser::frame));
        } else if (line.startsWith("java.lang.Thread.State: ")) {
            current.state = hotSpotState(line);
        } else if (line.startsWith("- ")) {
            hotSpotLock(LOCK.matcher(line));
        } else if (line.startsWith("Found one Java-level deadlock")) {
            inDeadlockReport = true;
            current = ListedThread.nobody();
        } else if (line.startsWith("1XMCURTHDINFO") || line.startsWith("0SECTION")) {
            current = ListedThread.nobody();
        } else if (line.startsWith("\"")
                || line.startsWith("3XMTHREADINFO ")
                || (inDeadlockReport && line.contains("held by"))) {
            header(line);
        } else if (line.startsWith("3XMTHREADBLOCK")) {
            openJ9Lock(line);
        } else if (line.contains("(entered lock: ")) {
            J9_HELD.matcher(line)
                    .results()
                    .forEach(held -> current.held.add(Long.parseUnsignedLong(held.group(1), 16)));
        }
    }

    /** Returns the threads that were listed since the last call, and starts the next dump. */
    public ThreadDump finish(long timeNanos) {
        List<ListedThread> javaThreads =
                listed.stream().filter(thread -> thread.state != null).toList();
        Long2IntOpenHashMap holders = new Long2IntOpenHashMap();
        Map<String, Integer> byName = new HashMap<>();
        for (ListedThread thread : javaThreads) {
            thread.id = threads.idOf(thread.name, thread.javaId, thread.osId);
            byName.merge(thread.name, thread.id, (first, second) -> first.equals(second) ? first : 0);
            long givenUp = thread.lockNotHeld();
            thread.held.longStream().filter(lock -> lock != givenUp).forEach(lock -> holders.put(lock, thread.id));
        }
        Map<Integer, ThreadDump.Entry> entries = new LinkedHashMap<>();
        for (ListedThread thread : javaThreads) {
            int owner = thread.acquiring ? ownerOf(thread, holders, byName) : 0;
            List<Frame> stack = List.copyOf(thread.stack);
            entries.put(
                    thread.id,
                    new ThreadDump.Entry(thread.id, refined(thread), stack, thread.lockClass, thread.lockId, owner));
        }
        listed.clear();
        reportedOwners.clear();
        inDeadlockReport = false;
        current = ListedThread.nobody();
        return new ThreadDump(timeNanos, List.copyOf(entries.values()), true);
    }

    /** The owner is the thread that lists the lock as held, or else the one that the dump names. */
    private int ownerOf(ListedThread waiter, Long2IntOpenHashMap holders, Map<String, Integer> byName) {
        int holder = holders.get(waiter.lockId);
        if (holder != 0) {
            return holder;
        }
        String name = waiter.ownerName != null ? waiter.ownerName : reportedOwners.get(waiter.name);
        return byName.getOrDefault(name, 0);
    }

    private void header(String line) {
        Matcher header = HEADER.matcher(line);
        Matcher reported = REPORTED_NAME.matcher(line);
        if (header.matches()) {
            String rest = header.group("rest");
            long javaId = first(JAVA_ID, rest).map(Long::parseLong).orElse(0L);
            current = new ListedThread(header.group("name"), javaId, osId(rest));
            listed.add(current);
            if (rest.contains("J9VMThread")) {
                current.state = openJ9State(first(J9_STATE, rest).orElse(""));
                openJ9Lock(rest);
            }
        } else if (inDeadlockReport && reported.matches()) {
            if (line.startsWith("\"")) {
                reportedWaiter = reported.group(1);
            } else {
                reportedOwners.put(reportedWaiter, reported.group(1));
            }
        } else {
            current = ListedThread.nobody();
        }
    }

    /** Where OpenJ9 gives no OS id, the address of the thread's VM structure stands in. */
    private static long osId(String header) {
        Optional<String> address = first(J9_ADDRESS, header).map(digits -> "0x" + digits);
        return first(OS_ID, header).or(() -> address).map(Long::decode).orElse(0L);
    }

    private void hotSpotLock(Matcher lock) {
        if (!lock.lookingAt()) {
            return;
        }
        long address = Long.parseUnsignedLong(lock.group("address"), 16);
        String verb = lock.group("verb");
        if (verb.equals("locked") || verb.isEmpty()) {
            current.held.add(address);
        } else if (verb.startsWith("waiting") || verb.startsWith("parking")) {
            current.lockId = address;
            current.lockClass = lock.group("class");
            current.acquiring = !verb.equals("waiting on") || current.state == ThreadState.BLOCKED;
        }
    }

    private void openJ9Lock(String text) {
        Matcher lock = J9_LOCK.matcher(text);
        if (lock.find()) {
            current.lockClass = lock.group("class").replace('/', '.');
            current.lockId = Long.parseUnsignedLong(lock.group("address"), 16);
            current.acquiring = !lock.group("verb").equalsIgnoreCase("waiting");
            current.ownerName = lock.group("owner");
        }
    }

    private static Frame frame(String line) {
        String afterTag = line.substring(line.indexOf(' ')).strip();
        return FrameText.parse(afterTag.replaceFirst("^at ", ""));
    }

    private static Optional<String> first(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(match -> match.group(1));
    }

    private static ThreadState hotSpotState(String line) {
        if (line.contains("RUNNABLE")) {
            return ThreadState.RUNNING;
        } else if (line.contains("BLOCKED")) {
            return ThreadState.BLOCKED;
        } else if (line.contains("sleeping")) {
            return ThreadState.SLEEPING;
        } else if (line.contains("parking")) {
            return ThreadState.PARKED;
        }
        return line.contains("WAITING") ? ThreadState.WAITING : ThreadState.UNKNOWN;
    }

    private static ThreadState openJ9State(String letters) {
        return switch (letters) {
            case "R" -> ThreadState.RUNNING;
            case "B" -> ThreadState.BLOCKED;
            case "CW", "MW" -> ThreadState.WAITING;
            case "P" -> ThreadState.PARKED;
            default -> ThreadState.UNKNOWN;
        };
    }

    /** A dump calls a thread in a socket read runnable, and OpenJ9 calls a sleeping one waiting. */
    private static ThreadState refined(ListedThread thread) {
        ThreadState state = requireNonNull(thread.state);
        ThreadState byFrame = thread.stack.isEmpty()
                ? ThreadState.UNKNOWN
                : BlockingMethods.stateIn(thread.stack.getFirst().method().qualifiedName());
        ThreadState correction = state == ThreadState.RUNNING ? ThreadState.IO : ThreadState.SLEEPING;
        return byFrame == correction ? byFrame : state;
    }

    /** A thread as the text lists it. The VM's own threads have no state. */
    private static final class ListedThread {
        private final String name;
        private final long javaId;
        private final long osId;
        private final List<Frame> stack = new ArrayList<>();
        private final LongArrayList held = new LongArrayList();
        private @Nullable ThreadState state;
        private @Nullable String lockClass;
        private @Nullable String ownerName;
        private long lockId;
        private boolean acquiring;
        private int id;

        ListedThread(String name, long javaId, long osId) {
            this.name = name;
            this.javaId = javaId;
            this.osId = osId;
        }

        /** Returns a placeholder, which takes the lines that belong to no thread and is then dropped. */
        static ListedThread nobody() {
            return new ListedThread("", 0, 0);
        }

        /** A thread inside wait() still lists the monitor that it gave up. If it names none, that is its innermost. */
        long lockNotHeld() {
            boolean waitsOnUnnamed = state == ThreadState.WAITING && lockId == 0 && !held.isEmpty();
            return waitsOnUnnamed ? held.getLong(0) : lockId;
        }
    }
}
