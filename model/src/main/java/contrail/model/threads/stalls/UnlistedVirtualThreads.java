package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.data.facts.ThreadDump;

/** Only {@code Thread.dump_to_file} and javacores list the virtual threads that are not on a carrier. */
public final class UnlistedVirtualThreads {
    /** The JDK starts threads of this name with the first virtual thread. */
    static final String SERVICE_THREAD = "VirtualThread-un";

    private UnlistedVirtualThreads() {}

    /** Whether the JVM has run virtual threads, and the dump lists none of them off a carrier. */
    public static boolean in(ThreadDump dump, Recording recording) {
        boolean runsThem = dump.entries().stream()
                .anyMatch(entry -> recording.threadName(entry.thread()).startsWith(SERVICE_THREAD));
        boolean listsThem = dump.entries().stream()
                .anyMatch(entry -> recording.threads().get(entry.thread()).virtual()
                        && entry.extras().carrier() == 0);
        return runsThem && !listsThem;
    }
}
