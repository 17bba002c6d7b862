package contrail.app.heap;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Notices a heap that is as good as full. The JVM may go on collecting for minutes before it gives up, and meanwhile
 * has no room for the thread that would answer a signal.
 */
public final class HeapWatch {
    private static final long TICK_NANOS = 250_000_000;
    private static final long SMALL_HEAP_BYTES = 1L << 30;
    private static final long STRETCH_MILLIS = 3000;
    private static final double LEAST_COLLECTING_SHARE = 0.9;

    /** A few long collections of a large heap are no shortage. */
    private static final int FEWEST_COLLECTIONS = 5;

    /** The old generation is two thirds of the heap. */
    private static final double LEAST_USED_SHARE = 0.6;

    private static final double WATCHED_FROM_USED_SHARE = 0.25;

    /** When relief has not helped this often in a row, the program ends. */
    private static final int MOST_RELIEFS = 3;

    private static final int RESERVE_BYTES = 1 << 20;

    private static volatile Runnable relief = HeapExit::now;

    /** Is given up so that the relief has room to run. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] reserve = new byte[RESERVE_BYTES];

    // An array, since going through it needs no heap.
    private final GarbageCollectorMXBean[] collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(collector -> !collector.getName().endsWith("Cycles"))
            .toArray(GarbageCollectorMXBean[]::new);

    private HeapWatch() {}

    /** From now on, a full heap or an error from it that no thread handles ends the program with advice. */
    public static void start() {
        HeapExit.install();
        // A small heap can fill up between two looks, and then has no room to set the watch up.
        Runnable task = Runtime.getRuntime().maxMemory() < SMALL_HEAP_BYTES
                ? new HeapWatch()::watch
                : HeapWatch::watchOnceFilling;
        Thread.ofPlatform().name("contrail-heap").daemon().start(task);
    }

    /** Lets the program try to free memory first. The action runs on the watch's thread. */
    public static void relieveWith(Runnable action) {
        relief = action;
    }

    /** The management classes are slow to load, and most runs never come near the limit. */
    private static void watchOnceFilling() {
        while (usedShare() < WATCHED_FROM_USED_SHARE) {
            LockSupport.parkNanos(TICK_NANOS);
        }
        new HeapWatch().watch();
    }

    private void watch() {
        int reliefs = 0;
        while (reliefs <= MOST_RELIEFS) {
            if (!isStarvedForAStretch()) {
                reliefs = 0;
            } else if (++reliefs <= MOST_RELIEFS) {
                reserve = null;
                relieve();
            }
        }
        HeapExit.now();
    }

    private static void relieve() {
        try {
            relief.run();
        } catch (OutOfMemoryError e) {
            HeapExit.now();
        }
    }

    /** Returns false as soon as the program is seen to get time for its own work. */
    private boolean isStarvedForAStretch() {
        long startNanos = System.nanoTime();
        long collectingBefore = collectingMillis();
        long collectionsBefore = collections();
        while (true) {
            LockSupport.parkNanos(TICK_NANOS);
            long millis = (System.nanoTime() - startNanos) / 1_000_000;
            if (millis < STRETCH_MILLIS) {
                continue;
            }
            if (collectingMillis() - collectingBefore < LEAST_COLLECTING_SHARE * millis) {
                return false;
            } else if (collections() - collectionsBefore >= FEWEST_COLLECTIONS) {
                return usedShare() >= LEAST_USED_SHARE;
            }
        }
    }

    private long collectingMillis() {
        long millis = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            millis += collector.getCollectionTime();
        }
        return millis;
    }

    private long collections() {
        long count = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            count += collector.getCollectionCount();
        }
        return count;
    }

    private static double usedShare() {
        Runtime runtime = Runtime.getRuntime();
        return (runtime.totalMemory() - runtime.freeMemory()) / (double) runtime.maxMemory();
    }
}
