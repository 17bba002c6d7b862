package contrail.importers.meaning;

import contrail.model.ThreadState;
import contrail.model.data.table.Method;
import java.util.regex.Pattern;

/** The JDK methods in which a thread does not run. */
public final class BlockingMethods {
    private static final Pattern INPUT_OUTPUT = Pattern.compile(
            "(java\\.net\\.\\w*Socket\\w*|sun\\.nio\\.ch\\.\\w+|java\\.io\\.(File(In|Out)putStream|RandomAccessFile))(\\$\\w+)?"
                    + "\\.(socket)?(?i:p?read|p?write|accept|connect|receive|poll|wait|epollWait|kevent|force)\\w*");

    private BlockingMethods() {}

    /** The state of a thread whose innermost Java frame is this method; unknown for an ordinary method. */
    public static ThreadState stateIn(String qualifiedName) {
        if (qualifiedName.startsWith("java.lang.Thread.sleep")
                || qualifiedName.startsWith("java.lang.VirtualThread.sleep")) {
            return ThreadState.SLEEPING;
        } else if (qualifiedName.startsWith("java.lang.Object.wait")) {
            return ThreadState.WAITING;
        } else if (qualifiedName.endsWith("misc.Unsafe.park")
                || qualifiedName.startsWith("java.util.concurrent.locks.LockSupport.park")) {
            return ThreadState.PARKED;
        }
        return INPUT_OUTPUT.matcher(qualifiedName).matches() ? ThreadState.IO : ThreadState.UNKNOWN;
    }

    /** Says whether the method is one of those between a call to park and the switch to another thread. */
    public static boolean isPartOfParking(Method method) {
        String name = method.name();
        return switch (method.className()) {
            case "sun.misc.Unsafe",
                    "jdk.internal.misc.Unsafe",
                    "java.util.concurrent.locks.LockSupport",
                    "jdk.internal.misc.VirtualThreads" -> name.startsWith("park");
            case "java.lang.VirtualThread" -> name.startsWith("park") || name.equals("yieldContinuation");
            case "jdk.internal.vm.Continuation" -> name.startsWith("yield");
            default -> name.equals("parkVirtualThread") && method.className().startsWith("java.lang.");
        };
    }
}
