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
public final class ThreadDumps {
    /** Gives a thread's id in the recording. A Java or OS id is 0 if the dump has none. */
    public interface Threads {
        int idOf(String name, long javaId, long osId);
    }

    private static final Pattern HEADER =
            Pattern.compile("(?:3XMTHREADINFO +)?\"(.*)\" +(.*(?:tid[=:]|J9VMThread|\\bId=).*)");
    private static final Pattern JAVA_ID = Pattern.compile("(?:^#|\\btid: |\\bId=)(\\d{1,18})\\b");
    private static final Pattern OS_ID = Pattern.compile("\\bnid(?:=|: )(0x\\p{XDigit}{1,15}|[1-9]\\d{0,17})\\b");
    private static final Pattern J9_STATE = Pattern.compile("\\bstate: ?(\\w+)");
    private static final Pattern J9_LOCK = Pattern.compile(
            "(?i)(blocked|waiting|parked) on: ([^@\\s]+)@(?:0x)?(\\p{XDigit}{1,16})(?:.*Owned by: \"(.*)\")?");
    private static final Pattern J9_HELD = Pattern.compile("\\(entered lock: [^@]+@(?:0x)?(\\p{XDigit}{1,16})");
    private static final Pattern LOCK =
            Pattern.compile("- (.*?) *<0x(\\p{XDigit}{1,16})>(?: \\(a (?:java.lang.Class for )?([^)]+)\\))?");
    private static final Pattern REPORTED_NAME = Pattern.compile("(?: *(?:in JNI, )?which is held by )?\"(.*)\":?");

    private final Threads threads;
    private final Map<String, Frame> frames = new HashMap<>();
    private final List<Listed> listed = new ArrayList<>();
    private final Map<String, String> reportedOwners = new HashMap<>();
    private Listed current = new Listed("", 0, 0);
    private boolean inDeadlockReport;
    private String reportedWaiter = "";

    public ThreadDumps(Threads threads) {
        this.threads = threads;
    }

    public void line(String raw) {
        String line = raw.replace("\0", "").strip();
        if (line.startsWith("at ") || line.startsWith("4XESTACKTRACE")) {
            current.stack.add(frames.computeIfAbsent(
                    line,
                    _ -> FrameText.parse(
                            line.substring(line.indexOf(' ')).strip().replaceFirst("^at ", ""))));
        } else if (line.startsWith("java.lang.Thread.State: ")) {
            current.state = hotSpotState(line);
        } else if (line.startsWith("- ")) {
            hotSpotLock(LOCK.matcher(line));
        } else if (line.startsWith("Found one Java-level deadlock")) {
            inDeadlockReport = true;
            current = new Listed("", 0, 0);
        } else if (line.startsWith("1XMCURTHDINFO") || line.startsWith("0SECTION")) {
            current = new Listed("", 0, 0);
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

    /** The threads since the last call. */
    public ThreadDump finish(long timeNanos) {
        List<Listed> javaThreads =
                listed.stream().filter(thread -> thread.state != null).toList();
        Long2IntOpenHashMap holders = new Long2IntOpenHashMap();
        Map<String, Integer> byName = new HashMap<>();
        for (Listed thread : javaThreads) {
            thread.id = threads.idOf(thread.name, thread.javaId, thread.osId);
            byName.merge(thread.name, thread.id, (first, second) -> first.equals(second) ? first : 0);
            // A thread inside wait() still lists the monitor that it gave up: the innermost, if it does not name one.
            long givenUp = thread.state == ThreadState.WAITING && thread.lockId == 0 && !thread.held.isEmpty()
                    ? thread.held.getLong(0)
                    : thread.lockId;
            thread.held.longStream().filter(lock -> lock != givenUp).forEach(lock -> holders.put(lock, thread.id));
        }
        Map<Integer, ThreadDump.Entry> entries = new LinkedHashMap<>();
        for (Listed thread : javaThreads) {
            int owner = thread.acquiring ? holders.get(thread.lockId) : 0;
            if (owner == 0 && thread.acquiring) {
                owner = byName.getOrDefault(
                        thread.ownerName != null ? thread.ownerName : reportedOwners.get(thread.name), 0);
            }
            entries.put(
                    thread.id,
                    new ThreadDump.Entry(
                            thread.id,
                            refined(thread),
                            List.copyOf(thread.stack),
                            thread.lockClass,
                            thread.lockId,
                            owner));
        }
        listed.clear();
        reportedOwners.clear();
        inDeadlockReport = false;
        current = new Listed("", 0, 0);
        return new ThreadDump(timeNanos, List.copyOf(entries.values()), true);
    }

    private void header(String line) {
        Matcher header = HEADER.matcher(line);
        Matcher reported = REPORTED_NAME.matcher(line);
        if (header.matches()) {
            String rest = header.group(2);
            current = new Listed(
                    header.group(1),
                    first(JAVA_ID, rest).map(Long::parseLong).orElse(0L),
                    first(OS_ID, rest)
                            .or(() -> first(Pattern.compile("J9VMThread:0x0*(\\p{XDigit}{1,15})\\b"), rest)
                                    .map(address -> "0x" + address))
                            .map(Long::decode)
                            .orElse(0L));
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
            current = new Listed("", 0, 0);
        }
    }

    private void hotSpotLock(Matcher lock) {
        if (!lock.lookingAt()) {
            return;
        }
        long address = Long.parseUnsignedLong(lock.group(2), 16);
        String verb = lock.group(1);
        if (verb.equals("locked") || verb.isEmpty()) {
            current.held.add(address);
        } else if (verb.startsWith("waiting") || verb.startsWith("parking")) {
            current.lockId = address;
            current.lockClass = lock.group(3);
            current.acquiring = !verb.equals("waiting on") || current.state == ThreadState.BLOCKED;
        }
    }

    private void openJ9Lock(String text) {
        Matcher lock = J9_LOCK.matcher(text);
        if (lock.find()) {
            current.lockClass = lock.group(2).replace('/', '.');
            current.lockId = Long.parseUnsignedLong(lock.group(3), 16);
            current.acquiring = !lock.group(1).equalsIgnoreCase("waiting");
            current.ownerName = lock.group(4);
        }
    }

    private static Optional<String> first(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(match -> match.group(1));
    }

    private static ThreadState hotSpotState(String line) {
        return line.contains("RUNNABLE")
                ? ThreadState.RUNNING
                : line.contains("BLOCKED")
                        ? ThreadState.BLOCKED
                        : line.contains("sleeping")
                                ? ThreadState.SLEEPING
                                : line.contains("parking")
                                        ? ThreadState.PARKED
                                        : line.contains("WAITING") ? ThreadState.WAITING : ThreadState.UNKNOWN;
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
    private static ThreadState refined(Listed thread) {
        ThreadState state = requireNonNull(thread.state);
        ThreadState byFrame = thread.stack.isEmpty()
                ? ThreadState.UNKNOWN
                : BlockingMethods.stateIn(thread.stack.getFirst().method().qualifiedName());
        return (state == ThreadState.RUNNING && byFrame == ThreadState.IO)
                        || (state != ThreadState.RUNNING && byFrame == ThreadState.SLEEPING)
                ? byFrame
                : state;
    }

    /** A thread as the text lists it. The VM's own threads have no state. */
    private static final class Listed {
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

        Listed(String name, long javaId, long osId) {
            this.name = name;
            this.javaId = javaId;
            this.osId = osId;
        }
    }
}
