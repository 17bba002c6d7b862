package contrail.importers.files;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets a thread save its work when the JVM is told to exit, as by Ctrl+C. The thread is interrupted, and both the exit and
 * the removal of temporary folders wait until the delay is closed.
 */
public final class ExitDelay implements AutoCloseable {
    private static final Set<ExitDelay> OPEN = ConcurrentHashMap.newKeySet();

    private final Thread worker = Thread.currentThread();
    private final Thread onExit = new Thread(this::interruptAndWait);
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private boolean saving;

    /** Delays the exit for the calling thread. */
    public ExitDelay() {
        OPEN.add(this);
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    static void awaitAll() {
        OPEN.forEach(delay -> delay.closed.join());
    }

    /** From now on the thread is left to finish. */
    public synchronized void beginSaving() {
        saving = true;
        Thread.interrupted();
    }

    private void interruptAndWait() {
        synchronized (this) {
            if (!saving) {
                worker.interrupt();
            }
        }
        closed.join();
    }

    @Override
    public void close() {
        OPEN.remove(this);
        closed.complete(true);
        unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(onExit));
    }

    /** Adds or removes a shutdown hook, which the JVM refuses once it is exiting. */
    public static void unlessExiting(Runnable change) {
        try {
            change.run();
        } catch (IllegalStateException e) {
            // The hooks are running already.
        }
    }
}
