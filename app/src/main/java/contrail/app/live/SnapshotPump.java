package contrail.app.live;

import static java.util.Objects.requireNonNull;

import contrail.importers.files.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A thread that owns a live source: it opens it, takes its snapshots at a pace that leaves time for other work, and closes it. */
final class SnapshotPump {
    private static final Duration SHORTEST_REST = Duration.ofMillis(100);
    private static final Duration LONGEST_REST = Duration.ofSeconds(2);

    /** Opens the source, which may take seconds. */
    interface Opener {
        LiveSource open() throws IOException;
    }

    private final Opener opener;
    private final LiveRecording receiver;
    private final Thread thread =
            Thread.ofPlatform().name("contrail-live").daemon().unstarted(this::run);
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean stopWanted;
    private volatile @Nullable LiveSource source;

    SnapshotPump(Opener opener, LiveRecording receiver) {
        this.opener = opener;
        this.receiver = receiver;
    }

    void start() {
        thread.start();
    }

    /** Returns at once. What has arrived can still be saved. */
    void stop() {
        stopWanted = true;
    }

    /** Returns at once. The thread then stops the source and removes its files. */
    void close() {
        closed.countDown();
    }

    void saveTo(OutputStream out) throws IOException {
        requireNonNull(source).saveTo(out);
    }

    private void run() {
        try (LiveSource opened = opener.open()) {
            source = opened;
            pumpUntilEnd(opened);
            closed.await();
        } catch (IOException e) {
            receiver.changed(new LiveSource.Condition(LiveStatus.ENDED, Failures.describe(e)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            // While Contrail exits, closing fails because shutdown hooks cannot be removed any more. They do the work
            // then.
            if (closed.getCount() > 0) {
                receiver.changed(new LiveSource.Condition(LiveStatus.ENDED, "It could not be opened."));
                throw e;
            }
        }
    }

    private void pumpUntilEnd(LiveSource opened) throws InterruptedException {
        try {
            pump(opened);
        } catch (IOException e) {
            giveUp(opened, Failures.describe(e));
        } catch (RuntimeException | OutOfMemoryError e) {
            giveUp(opened, "The data could not be read any further.");
            thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
        }
    }

    private void giveUp(LiveSource opened, String why) {
        receiver.changed(new LiveSource.Condition(LiveStatus.ENDED, why));
        opened.stop();
    }

    /** It rests as long as it has worked, so that it takes about half a processor at most. */
    private void pump(LiveSource opened) throws IOException, InterruptedException {
        long restNanos = 0;
        LiveStatus reported = LiveStatus.LIVE;
        while (!closed.await(restNanos, TimeUnit.NANOSECONDS)) {
            if (stopWanted) {
                opened.stop();
            }
            long start = System.nanoTime();
            LiveSource.Condition condition = opened.condition();
            boolean hasEnded = condition.status() == LiveStatus.ENDED;
            if (hasEnded || receiver.wantsSnapshot()) {
                opened.poll().ifPresent(receiver::arrived);
            }
            if (condition.status() != reported) {
                reported = condition.status();
                receiver.changed(condition);
            }
            if (hasEnded) {
                return;
            }
            restNanos = Math.clamp(System.nanoTime() - start, SHORTEST_REST.toNanos(), LONGEST_REST.toNanos());
        }
    }
}
