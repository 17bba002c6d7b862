package contrail.model;

import java.util.concurrent.CancellationException;

/** Long work is cancelled by interrupting its thread, and notices here. */
public final class Cancellation {
    private final Thread owner;

    private Cancellation(Thread owner) {
        this.owner = owner;
    }

    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    /** For work that this thread hands to a pool, whose threads its interrupt does not reach. */
    public static Cancellation ofThisThread() {
        return new Cancellation(Thread.currentThread());
    }

    /** Any thread may call this. */
    public void stopIfCancelled() {
        if (owner.isInterrupted()) {
            throw new CancellationException();
        }
    }
}
