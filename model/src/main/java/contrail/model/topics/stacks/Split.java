package contrail.model.topics.stacks;

import contrail.model.Recording;
import contrail.model.data.text.Secrets;

/** Whether the stacks of each thread or pool stand under a heading of their own. */
public enum Split {
    NONE("No split"),
    POOL("Split by pool"),
    THREAD("Split by thread");

    private static final String POOL_HEADING = "[pool ";
    private static final String THREAD_HEADING = "[thread ";

    private final String label;

    Split(String label) {
        this.label = label;
    }

    /** Whether a node with this name stands for threads, and not for a method. */
    public static boolean isHeading(String name) {
        return name.startsWith(POOL_HEADING) || name.startsWith(THREAD_HEADING);
    }

    /** The thread's or pool's name in a heading. */
    public static String groupOf(String heading) {
        return heading.substring(heading.indexOf(' ') + 1, heading.length() - 1);
    }

    /** Threads of one name share a heading. */
    String heading(Recording recording, int thread) {
        if (this == POOL) {
            return POOL_HEADING + Secrets.mask(recording.poolName(thread)) + "]";
        }
        return THREAD_HEADING + recording.maskedThreadName(thread) + "]";
    }

    @Override
    public String toString() {
        return label;
    }
}
