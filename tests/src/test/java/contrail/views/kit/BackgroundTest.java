package contrail.views.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The test's own thread stands for the FX thread. */
@Timeout(60)
class BackgroundTest {
    private final BlockingQueue<Runnable> deliveries = new LinkedBlockingQueue<>();
    private final Background background = new Background(deliveries::add);
    private final CountDownLatch release = new CountDownLatch(1);
    private final List<String> results = new ArrayList<>();

    @AfterEach
    void releaseTheThreads() {
        release.countDown();
    }

    @Test
    void workBeyondThePoolWaitsAndLeavesTheQueueWhenCancelled() throws InterruptedException {
        occupyAnalysisThreads();
        Background.Latest slider = background.latest("");
        for (int tick = 0; tick < 1000; tick++) {
            String name = "tick " + tick;
            slider.start(() -> name, results::add);
        }
        assertThat(background.queued()).isEqualTo(1);
        release.countDown();
        deliverAll();
        assertThat(results).containsExactly("tick 999");
    }

    @Test
    void aFrameWaitsBehindNeitherAnalysesNorLoads() throws InterruptedException {
        occupyAnalysisThreads();
        for (int i = 0; i <= Background.TASK_THREADS; i++) {
            background.start("Loading", _ -> blocked(), _ -> {});
        }
        background.startFrame(() -> "frame", results::add);
        deliveries.take().run();
        assertThat(results).containsExactly("frame");
        assertThat(background.queued()).isEqualTo(1);
    }

    @Test
    void cancellingInterruptsTheWork() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        Background.Work work = background.start(
                "Loading",
                _ -> {
                    started.countDown();
                    return blocked();
                },
                results::add);
        started.await();
        work.cancel();
        deliveries.take().run();
        assertThat(work.isRunning()).isFalse();
        assertThat(results).isEmpty();
    }

    @Test
    void aResultThatIsReadyIsNotDeliveredAfterANewerStart() throws InterruptedException {
        Background.Latest latest = background.latest("");
        latest.start(() -> "old", results::add);
        Runnable ready = deliveries.take();
        latest.start(() -> "new", results::add);
        ready.run();
        deliverAll();
        assertThat(results).containsExactly("new");
    }

    @Test
    void progressAndFailureReachTheFxThread() throws InterruptedException {
        Thread thread = Thread.currentThread();
        Thread.UncaughtExceptionHandler before = thread.getUncaughtExceptionHandler();
        thread.setUncaughtExceptionHandler((_, failure) -> results.add(failure.getMessage()));
        try {
            Background.Work work = background.start(
                    "Loading",
                    progress -> {
                        progress.accept(0.5);
                        throw new IOException("torn");
                    },
                    _ -> results.add("result"));
            deliverAll();
            assertThat(work.progress().get()).isEqualTo(0.5);
            assertThat(results).containsExactly("torn");
        } finally {
            thread.setUncaughtExceptionHandler(before);
        }
    }

    private void occupyAnalysisThreads() {
        for (int i = 0; i < Background.ANALYSIS_THREADS; i++) {
            background.latest("").start(this::blocked, _ -> {});
        }
    }

    private String blocked() throws InterruptedException {
        release.await();
        return "released";
    }

    private void deliverAll() throws InterruptedException {
        while (!background.running().isEmpty()) {
            deliveries.take().run();
        }
    }
}
