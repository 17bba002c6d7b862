package incidents.netty;

import incidents.harness.Upstream;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadLocalRandom;

/** Moves old clicks to the archive in three stages. Bounded queues keep each stage at the pace of the last. */
final class ClickArchive {
    private final BlockingQueue<long[]> batches = new ArrayBlockingQueue<>(8);
    private final BlockingQueue<String> encoded = new ArrayBlockingQueue<>(8);

    private interface Step {
        void run() throws InterruptedException;
    }

    void start() {
        Thread.ofPlatform().name("click-reader").start(() -> repeat(this::readBatch));
        Thread.ofPlatform().name("click-encoder").start(() -> repeat(this::encodeBatch));
        Thread.ofPlatform().name("click-uploader").start(() -> repeat(this::uploadBatch));
    }

    private void readBatch() throws InterruptedException {
        batches.put(ThreadLocalRandom.current().longs(500).toArray());
    }

    private void encodeBatch() throws InterruptedException {
        long[] batch = batches.take();
        encoded.put(Arrays.toString(batch));
    }

    private void uploadBatch() throws InterruptedException {
        encoded.take();
        Upstream.get(60);
    }

    private static void repeat(Step step) {
        try {
            while (true) {
                step.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
