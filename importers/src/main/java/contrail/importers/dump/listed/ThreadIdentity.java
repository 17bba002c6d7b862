package contrail.importers.dump.listed;

import java.util.Set;

/**
 * What a dump gives to know a thread by. An id is 0 if the dump has none.
 *
 * @param address that of the VM's structure for the thread
 * @param namesakesBefore for a thread without any id, how many of its name the dump lists before it
 */
public record ThreadIdentity(String name, long javaId, long osId, long address, int namesakesBefore, boolean virtual) {
    private static final Set<String> JDK_THREADS = Set.of(
            "main",
            "Reference Handler",
            "Finalizer",
            "Signal Dispatcher",
            "Common-Cleaner",
            "Notification Thread",
            "Attach Listener",
            "Service Thread",
            "DestroyJavaVM");

    public static ThreadIdentity of(ListedThread thread, int namesakesBefore) {
        return new ThreadIdentity(
                thread.name, thread.javaId, thread.osId, thread.address, namesakesBefore, thread.virtual);
    }

    /** Returns the part that is the same in every dump. A thread may be renamed, so a Java id alone is best. */
    public ThreadIdentity key() {
        return javaId > 0 ? new ThreadIdentity("", javaId, 0, 0, 0, false) : this;
    }

    /** Whether nearly every JVM has one thread of this name. */
    public static boolean isJdkThread(String name) {
        return JDK_THREADS.contains(name);
    }
}
