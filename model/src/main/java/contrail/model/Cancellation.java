package contrail.model;

import java.util.concurrent.CancellationException;

/** Long work is cancelled by interrupting its thread, and notices here. */
public final class Cancellation {
    private Cancellation() {}

    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
