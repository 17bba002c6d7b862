package contrail.importers.dump.javacore;

import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.model.ThreadState;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The wording that OpenJ9's javacores and dump events have in common. */
public final class OpenJ9Text {
    private static final String ENTERED = "(entered lock: ";
    /** Old releases leave out the label. */
    private static final Pattern THREAD_AFTER_NAME = Pattern.compile("\" \\((?:J9VMThread:)?0x(\\p{XDigit}{1,16})\\b");

    private OpenJ9Text() {}

    public static ThreadState state(String letters) {
        return switch (letters) {
            case "R" -> ThreadState.RUNNING;
            case "B" -> ThreadState.BLOCKED;
            case "CW", "MW" -> ThreadState.WAITING;
            case "P" -> ThreadState.PARKED;
            default -> ThreadState.UNKNOWN;
        };
    }

    /** Notes what a thread waits for. A class that is being initialised has a lock that does not name it. */
    public static void await(@Nullable Lock lock, ListedThread thread) {
        thread.awaited = lock;
        thread.awaitsClass = lock != null
                && "java.lang.J9VMInternals$ClassInitializationLock".equals(lock.className())
                && thread.state != ThreadState.BLOCKED;
    }

    /** Reads a line for a held monitor, and says whether it is one. */
    public static boolean enteredLock(String line, ListedThread thread) {
        if (!line.startsWith(ENTERED)) {
            return false;
        }
        thread.hold(Lock.parse(line.substring(ENTERED.length())));
        return true;
    }

    /** Returns the address that follows a thread's quoted name in the text, or 0 if there is none. */
    static long threadAddress(String text) {
        Matcher address = THREAD_AFTER_NAME.matcher(text);
        return address.find() ? Long.parseUnsignedLong(address.group(1), 16) : 0;
    }
}
