package contrail.importers.live;

import java.io.IOException;
import java.util.concurrent.CancellationException;

/** A step that tidies up, and must run even though its thread has been cancelled. */
interface Cleanup {
    void run() throws IOException;

    /** A failure is dropped: what is left in a JVM ends by itself. */
    static void despiteInterrupt(Cleanup step) {
        boolean interrupted = Thread.interrupted();
        try {
            step.run();
        } catch (IOException | CancellationException e) {
            System.getLogger("contrail").log(System.Logger.Level.DEBUG, "Could not tidy up in a JVM", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
