package incidents.lucene;

import incidents.harness.Fault;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Applies changes to documents in the background, with a checkpoint now and then. */
final class ChangeFeed {
    private final BlockingQueue<Long> changes = new LinkedBlockingQueue<>();
    private volatile long position;
    private volatile boolean checkpointsPaused;
    private long checkpointDue;

    void start() {
        Thread.ofPlatform().name("change-feed").start(this::followChanges);
    }

    long submitChange() {
        checkpointsPaused = Fault.isOn("lucene-feed");
        changes.add(System.currentTimeMillis());
        return position;
    }

    private void followChanges() {
        try {
            while (true) {
                long remaining = checkpointDue - System.currentTimeMillis();
                Long change = changes.poll(remaining, TimeUnit.MILLISECONDS);
                if (change != null) {
                    position = change;
                } else if (!checkpointsPaused) {
                    checkpointDue = System.currentTimeMillis() + 200;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
