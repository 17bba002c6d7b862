package contrail.importers.dump.listed;

import java.util.Set;

/** The threads that nearly every JVM has once, under the same name. */
public final class JdkThreads {
    private static final Set<String> NAMES = Set.of(
            "main",
            "Reference Handler",
            "Finalizer",
            "Signal Dispatcher",
            "Common-Cleaner",
            "Notification Thread",
            "Attach Listener",
            "Service Thread",
            "DestroyJavaVM");

    private JdkThreads() {}

    public static boolean isOne(String name) {
        return NAMES.contains(name);
    }
}
