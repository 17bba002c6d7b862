package contrail.model.topics.stacks;

import java.lang.ref.WeakReference;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * The cache entry of a call tree. A tree of deep stacks can be larger than its recording, so the entry does not keep it
 * alive: it is shared while a view or an analysis holds it, and is built again if it is asked for later.
 */
final class SharedTree {
    private final ReentrantLock building = new ReentrantLock();
    private WeakReference<CallTree> reference = new WeakReference<>(null);

    /** Waits if another thread is building the tree. The wait can be cancelled. */
    CallTree get(Supplier<CallTree> builder) {
        try {
            building.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        try {
            CallTree tree = reference.get();
            if (tree == null) {
                tree = builder.get();
                reference = new WeakReference<>(tree);
            }
            return tree;
        } finally {
            building.unlock();
        }
    }
}
