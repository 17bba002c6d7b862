package contrail.importers.dump.text;

import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.importers.dump.listed.NamedOwner;
import contrail.model.ThreadState;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines for states and locks, which most layouts have taken from HotSpot with small changes. */
public final class CommonLines {
    /** Matches the name of any {@code Thread.State}. */
    static final String STATE_NAME = "(?:NEW|RUNNABLE|BLOCKED|WAITING|TIMED_WAITING|TERMINATED)";

    static final String STATE_LINE = "java.lang.Thread.State: ";
    private static final Pattern LOCK_LINE = Pattern.compile(
            "- +(?<verb>[Ll]ocked|waiting to lock|blocked on"
                    + "|waiting on|waiting to re-lock in wait\\(\\)|parking to wait for|eliminated|lock is eliminated|None|) *");
    private static final Pattern LOCK_LIST =
            Pattern.compile("(?:Locked (?:ownable )?synchronizers|Number of locked synchronizers)\\b");
    private static final Pattern OWNER_WITH_ID =
            Pattern.compile("\"(?<name>.*)\" (?:Id=|t@)(?<id>\\d{1,18})", Pattern.DOTALL);
    private static final String OWNED_BY = " owned by";
    /** From JDK 26 on, Thread.dump_to_file names the owner of a synchronizer. */
    private static final Pattern OWNER_ID = Pattern.compile(">, owner #(\\d{1,18})");

    private CommonLines() {}

    /** Reads the line into the thread, and says whether it is one of these lines. */
    public static boolean read(String line, ListedThread thread) {
        if (line.startsWith(STATE_LINE)) {
            stateAndLock(line.substring(STATE_LINE.length()), thread);
            return true;
        } else if (line.startsWith("- ")) {
            return lock(line, thread);
        } else if (line.equals("...") && !thread.stack.isEmpty()) {
            thread.stack.add(new Frame(Method.TRUNCATED, 0));
            return true;
        }
        boolean startsList = LOCK_LIST.matcher(line).lookingAt();
        thread.listsSynchronizers |= startsList;
        return startsList;
    }

    /** Reads a text such as "WAITING (parking)" or "BLOCKED on shop.Till@1f owned by ...". */
    static void stateAndLock(String text, ListedThread thread) {
        thread.state = state(text);
        int on = text.indexOf(" on ");
        if (on >= 0) {
            awaited(text.substring(on + " on ".length()), thread);
        }
    }

    /** Reads the state that the text starts with. */
    public static ThreadState state(String text) {
        if (text.startsWith("RUNNABLE")) {
            return ThreadState.RUNNING;
        } else if (text.startsWith("BLOCKED")) {
            return ThreadState.BLOCKED;
        } else if (!text.startsWith("WAITING") && !text.startsWith("TIMED_WAITING")) {
            return ThreadState.UNKNOWN;
        } else if (text.endsWith("(sleeping)")) {
            return ThreadState.SLEEPING;
        }
        return text.endsWith("(parking)") ? ThreadState.PARKED : ThreadState.WAITING;
    }

    /** Reads the lock that a thread waits for, with its owner if one follows. Says whether the text starts with one. */
    public static boolean awaited(String text, ListedThread thread) {
        Lock lock = Lock.parse(text);
        if (lock == null) {
            return false;
        }
        thread.awaited = lock;
        int ownedBy = text.indexOf(OWNED_BY);
        Matcher ownerId = OWNER_ID.matcher(text);
        if (ownedBy >= 0) {
            owner(text.substring(ownedBy + OWNED_BY.length()).strip(), thread);
        } else if (ownerId.find()) {
            thread.owner = NamedOwner.withId("", Long.parseLong(ownerId.group(1)));
        }
        return true;
    }

    private static void owner(String text, ListedThread thread) {
        Matcher owner = OWNER_WITH_ID.matcher(text);
        if (owner.lookingAt()) {
            thread.owner = NamedOwner.withId(owner.group("name"), Long.parseLong(owner.group("id")));
        } else if (text.startsWith(": ")) {
            // Early releases of VisualVM give only the name.
            thread.owner = NamedOwner.withId(text.substring(": ".length()), 0);
        }
    }

    private static boolean lock(String line, ListedThread thread) {
        Matcher start = LOCK_LINE.matcher(line);
        if (!start.lookingAt()) {
            return false;
        }
        String rest = line.substring(start.end());
        switch (start.group("verb")) {
            case "locked", "Locked" -> thread.hold(Lock.parse(rest));
            case "waiting to lock", "blocked on" -> waits(rest, ThreadState.BLOCKED, thread);
            case "waiting on" -> waits(rest, ThreadState.WAITING, thread);
            case "parking to wait for" -> waits(rest, ThreadState.PARKED, thread);
            case "waiting to re-lock in wait()" -> {
                // JDK 11 says this of every thread in wait(), so only the state tells whether it is blocked.
                if (thread.awaited == null) {
                    awaited(rest, thread);
                }
            }
            case "" -> {
                // An entry in the list of synchronizers has no verb.
                Lock lock = thread.listsSynchronizers ? Lock.parse(rest) : null;
                thread.hold(lock);
                return lock != null;
            }
            default -> {
                // The line names no lock that another thread could wait for.
            }
        }
        return true;
    }

    /** The verb stands in only for a missing state: Spring and VisualVM choose it by whether there is an owner. */
    private static void waits(String lock, ThreadState byVerb, ListedThread thread) {
        awaited(lock, thread);
        if (thread.state == ThreadState.UNKNOWN) {
            thread.state = byVerb;
        }
    }
}
