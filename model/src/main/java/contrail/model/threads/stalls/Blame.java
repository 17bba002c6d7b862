package contrail.model.threads.stalls;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** The stretches in which one thread was the root cause of the queue at one monitor, in order. */
final class Blame {
    private final int thread;
    private final int queueMonitor;
    private final LongArrayList bounds = new LongArrayList();
    private final Int2LongOpenHashMap nanosByHeldMonitor = new Int2LongOpenHashMap(2);
    private long cutNanos;

    Blame(int thread, int queueMonitor) {
        this.thread = thread;
        this.queueMonitor = queueMonitor;
    }

    void add(int heldMonitor, int waiters, long fromNanos, long toNanos) {
        nanosByHeldMonitor.addTo(heldMonitor, waiters * (toNanos - fromNanos));
        if (!bounds.isEmpty() && bounds.topLong() == fromNanos) {
            bounds.popLong();
        } else {
            bounds.add(fromNanos);
        }
        bounds.add(toNanos);
    }

    int thread() {
        return thread;
    }

    int queueMonitor() {
        return queueMonitor;
    }

    Int2LongMap nanosByHeldMonitor() {
        return nanosByHeldMonitor;
    }

    int size() {
        return bounds.size() / 2;
    }

    long start(int index) {
        return bounds.getLong(2 * index);
    }

    long end(int index) {
        return bounds.getLong(2 * index + 1);
    }

    void addCut(long nanos) {
        cutNanos += nanos;
    }

    long cutNanos() {
        return cutNanos;
    }
}
