package contrail.model.threads.dumps;

import java.util.List;

/**
 * A line of the tree of who blocks whom in one dump. Lines come in the order in which a tree is read, each under the
 * nearest one before it of a smaller depth.
 *
 * @param threads the thread itself, the members of a ring, or else those that wait directly under this line
 * @param behind how many threads stand under it, at any depth
 * @param inRing whether the line is a ring, or a member of one
 * @param deadlocked whether that ring is a deadlock
 */
public record WaitNode(
        Kind kind, int depth, List<ThreadSighting> threads, int behind, boolean inRing, boolean deadlocked) {
    /** A long chain is indented no further than this. */
    public static final int DEEPEST_INDENT = 24;

    public enum Kind {
        THREAD,
        /** Threads that wait for each other. */
        RING,
        /** The dump names the holder, but does not list it. */
        UNLISTED_HOLDER,
        /** A lock or a pool for which the dump gives no holder. */
        UNKNOWN_HOLDER
    }

    /** Rings first, then the trees with most threads. Of a narrowed series, its threads with all above and under them. */
    public static List<WaitNode> in(SelectedDumps series, int dump) {
        return new WaitTreeBuilder(series, dump).build();
    }

    public ThreadSighting first() {
        return threads.getFirst();
    }
}
